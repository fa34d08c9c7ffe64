package dev.seckill.loadtest.fault.injection;

import dev.seckill.launcher.process.Commands;
import dev.seckill.launcher.stack.LocalStack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file system in memory that holds one store's data folder, in the run's own mount namespace. */
public record SmallDisk(LocalStack stack, String store) {
    private static final String ROOMY = "size=2g";

    /** Must be called before the store first starts. */
    public void mount() {
        try {
            Files.createDirectories(folder());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var unused = Commands.run("mount", "-t", "tmpfs", "-o", ROOMY, "tmpfs", folder().toString());
    }

    public void unmount() {
        var unused = Commands.run("umount", "--lazy", folder().toString());
    }

    /** Shrinks the file system to little more than it holds, and writes a file into the rest. */
    void fill() {
        long slack = 32 << 20;
        try {
            FileStore disk = Files.getFileStore(folder());
            resize("size=" + (disk.getTotalSpace() - disk.getUnallocatedSpace() + slack));
            try {
                Files.write(filler(), new byte[(int) (2 * slack)]);
            } catch (IOException noSpaceLeft) {
                return;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        FaultContext.require(false, "the disk of " + store + " still had room");
    }

    void enlarge() {
        resize(ROOMY);
    }

    private void resize(String size) {
        var unused = Commands.run("mount", "-o", "remount," + size, folder().toString());
    }

    private Path filler() {
        return folder().resolve("filler");
    }

    private Path folder() {
        return stack.dataFolder(store);
    }
}

package dev.seckill.launcher.files;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Lets one thread of one process at a time do a piece of work. */
public final class FileMutex {

    // A file lock belongs to the whole JVM, so the threads of one JVM need an ordinary lock as well.
    private static final Map<Path, Lock> THREAD_LOCKS = new ConcurrentHashMap<>();

    private FileMutex() {}

    public interface Work {
        void run() throws IOException;
    }

    public static void holding(Path lockFile, Work work) {
        Lock threadLock = THREAD_LOCKS.computeIfAbsent(lockFile, file -> new ReentrantLock());
        threadLock.lock();
        try {
            Files.createDirectories(lockFile.getParent());
            try (FileChannel releasedOnClose = FileChannel.open(lockFile, CREATE, WRITE)) {
                releasedOnClose.lock();
                work.run();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            threadLock.unlock();
        }
    }
}

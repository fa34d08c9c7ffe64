package dev.seckill.launcher.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("integration")
class WorkspaceTest {
    @Test
    void aSetUpSharesItsTemporaryFolderWithNoOther(@TempDir Path dir) throws IOException {
        Workspace workspace = Workspace.in(dir, "mysql");

        workspace.runSetUp(List.of("printenv", "TMPDIR"));

        assertThat(Files.readAllLines(workspace.logFile()))
                .containsExactly(workspace.dataFolder().toString());
    }
}

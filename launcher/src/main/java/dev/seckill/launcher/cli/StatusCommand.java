package dev.seckill.launcher.cli;

import dev.seckill.launcher.stack.ProcessStatus;
import dev.seckill.launcher.stack.StackStatus;
import java.util.Locale;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "status", description = "List the stack's processes.")
final class StatusCommand extends StackCommand implements Runnable {

    private static final String ROW = "%-11s %7s %6s  %s%n";

    @Option(names = "--json", description = "Print JSON instead of a table.")
    private boolean json;

    @Override
    public void run() {
        StackStatus status = stack().status();
        if (json) {
            printJson(status);
        } else {
            printTable(status);
        }
    }

    private void printJson(StackStatus status) {
        ObjectNode root = JsonMapper.shared().createObjectNode().put("url", status.url());
        ArrayNode processes = root.putArray("processes");
        for (ProcessStatus process : status.processes()) {
            processes
                    .addObject()
                    .put("name", process.name())
                    .put("pid", process.pid())
                    .put("port", process.port())
                    .put("state", state(process));
        }
        out().println(root);
    }

    private void printTable(StackStatus status) {
        out().println(status.url());
        out().printf(ROW, "NAME", "PID", "PORT", "STATE");
        for (ProcessStatus process : status.processes()) {
            out().printf(ROW, process.name(), Objects.toString(process.pid(), "-"), process.port(), state(process));
        }
    }

    private static String state(ProcessStatus process) {
        return process.state().name().toLowerCase(Locale.ROOT);
    }
}

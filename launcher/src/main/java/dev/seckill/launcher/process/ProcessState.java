package dev.seckill.launcher.process;

public enum ProcessState {
    RUNNING,
    /** Suspended by SIGSTOP: it holds its ports and answers nothing. */
    FROZEN,
    STOPPED
}

package dev.seckill.launcher.process;

public enum ProcessState {
    RUNNING,
    /** The process is suspended by SIGSTOP, so it keeps its ports and answers nothing. */
    FROZEN,
    STOPPED
}

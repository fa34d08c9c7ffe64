package dev.seckill.loadtest.fault.injection;

/** Injects a failure in the middle of a sale, and then repairs as much as an operator would. */
public interface Fault {

    /** Throws if it cannot prove that the fault happened as intended. */
    InjectedFault inject(FaultContext context);
}

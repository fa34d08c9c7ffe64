package dev.seckill.loadtest.chaos.fault;

/** Something that goes wrong in mid-sale, and is then put right as far as an operator would. */
public interface Fault {

    /** Throws if it cannot prove that the fault happened as intended. */
    Strike strike(Scene scene);
}

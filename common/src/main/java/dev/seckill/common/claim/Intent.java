package dev.seckill.common.claim;

/** Why a claim is made. */
public enum Intent {
    /** The buyer wants units now. */
    CLAIM,
    /** The buyer wants a place in the line. */
    ENTRY,
    /** The buyer's turn has come, and the line claims for them. */
    TURN
}

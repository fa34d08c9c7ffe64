package dev.seckill.common.claim;

/** Why a claim is made. */
public enum ClaimIntent {
    /** The buyer wants units now. */
    CLAIM,
    /** The buyer wants a place in the line. */
    ENTRY,
    /** The buyer has reached the head of the line, and the seckill service claims on their behalf. */
    TURN
}

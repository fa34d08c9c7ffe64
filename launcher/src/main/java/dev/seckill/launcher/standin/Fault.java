package dev.seckill.launcher.standin;

/** A way in which a stand-in can be told to misbehave. */
public enum Fault {
    /** Answers every call with a server error, without acting. */
    DOWN,
    RATE_LIMITED,
    /** Acts on every call, and then does not answer. */
    NO_REPLY,
    /** Sends no notices. They can still be fetched, to be delivered in any order. */
    NO_NOTICES,
    /** Accepts refunds, and leaves them pending until they are settled. */
    SLOW_REFUNDS,
    /** Refuses refunds, as when the merchant's balance is too low. */
    NO_FUNDS,
    /** The buyer pays at the moment when the merchant's close arrives. */
    PAID_AT_CLOSE
}

package dev.seckill.common.sale;

/** What a buyer must solve before they may claim or enter. The harder one comes later. */
public enum Challenge {
    NONE,
    PROOF_OF_WORK,
    CAPTCHA
}

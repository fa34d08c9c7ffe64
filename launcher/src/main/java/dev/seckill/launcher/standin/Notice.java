package dev.seckill.launcher.standin;

import java.util.Map;

/** A signed request from a stand-in to the merchant. */
public record Notice(String url, Map<String, String> headers, String body) {}

package dev.seckill.common.web;

import dev.seckill.common.caller.Caller;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The kind of caller that a controller or route serves. A route without it serves nobody. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
public @interface CalledBy {
    Caller.Kind value();
}

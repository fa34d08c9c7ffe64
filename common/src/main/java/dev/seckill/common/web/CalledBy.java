package dev.seckill.common.web;

import dev.seckill.common.caller.Caller;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the kind of caller that a controller or one of its methods serves. A route without this annotation refuses
 * everyone.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
public @interface CalledBy {
    Caller.Kind value();
}

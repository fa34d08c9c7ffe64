package dev.seckill.system.support;

import static java.util.Comparator.comparing;

import org.junit.jupiter.api.ClassDescriptor;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;
import org.junit.jupiter.api.Order;

/** Runs the classes that share a stack one after another, so that each stack starts once. */
public final class StackClassOrderer implements ClassOrderer {
    /** The {@link Order} of a class that waits for the reconciler, whose rounds grow with the number of open sales. */
    public static final int FIRST = Order.DEFAULT - 1;

    /** The {@link Order} of a class that leaves its stack unfit for others. */
    public static final int LAST = Order.DEFAULT + 1;

    @Override
    public void orderClasses(ClassOrdererContext context) {
        context.getClassDescriptors()
                .sort(comparing(StackClassOrderer::needsTheComposeFile)
                        .thenComparing(StackClassOrderer::hasItsOwnStack)
                        .thenComparing(StackClassOrderer::needsRetention)
                        .thenComparing(StackClassOrderer::needsTwoOfEach)
                        .thenComparingInt(StackClassOrderer::order)
                        .thenComparing(test -> test.getTestClass().getName()));
    }

    private static boolean needsTheComposeFile(ClassDescriptor test) {
        return test.getTestClass().getPackageName().endsWith(".deployment");
    }

    private static boolean hasItsOwnStack(ClassDescriptor test) {
        return test.getTestClass().getSuperclass() == AbstractStackTest.class;
    }

    private static boolean needsRetention(ClassDescriptor test) {
        return AbstractRetentionStackTest.class.isAssignableFrom(test.getTestClass());
    }

    private static boolean needsTwoOfEach(ClassDescriptor test) {
        return AbstractTwoInstanceTest.class.isAssignableFrom(test.getTestClass());
    }

    private static int order(ClassDescriptor test) {
        return test.findAnnotation(Order.class).map(Order::value).orElse(Order.DEFAULT);
    }
}

package dev.gyre.internal.ros2.node;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import org.agrona.UnsafeApi;

/** The JVM's shutdown hooks. No API lists them, and once they run they look like any other thread. */
final class ShutdownHooks {
    private final Class<?> registry;

    /** The JDK drops its reference to the map when the exit begins, but does not clear it. */
    private final Map<?, ?> hooks;

    private ShutdownHooks(Class<?> registry, Map<?, ?> hooks) {
        this.registry = registry;
        this.hooks = hooks;
    }

    /** Finds none if the exit has begun, or if this JDK keeps them elsewhere. */
    static ShutdownHooks find() {
        try {
            Class<?> registry = Class.forName("java.lang.ApplicationShutdownHooks");
            Field field = registry.getDeclaredField("hooks");
            Object hooks = UnsafeApi.getReference(UnsafeApi.staticFieldBase(field), UnsafeApi.staticFieldOffset(field));
            return hooks instanceof Map<?, ?> map ? new ShutdownHooks(registry, map) : none();
        } catch (ReflectiveOperationException otherJdk) {
            return none();
        }
    }

    static ShutdownHooks none() {
        return new ShutdownHooks(ShutdownHooks.class, Map.of());
    }

    List<Thread> list() {
        synchronized (registry) { // The JDK changes the map under this lock.
            return hooks.keySet().stream().map(Thread.class::cast).toList();
        }
    }
}

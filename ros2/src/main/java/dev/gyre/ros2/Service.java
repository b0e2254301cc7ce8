package dev.gyre.ros2;

/** A service or an action that a node offers. */
public interface Service extends AutoCloseable {
    /** Its final name. */
    String name();

    @Override
    void close();
}

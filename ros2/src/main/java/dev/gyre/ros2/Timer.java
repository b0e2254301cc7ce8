package dev.gyre.ros2;

/** A callback that runs at a fixed rate. */
public interface Timer extends AutoCloseable {
    /** The periods that were skipped because the executor came too late for them. */
    long missed();

    @Override
    void close();
}

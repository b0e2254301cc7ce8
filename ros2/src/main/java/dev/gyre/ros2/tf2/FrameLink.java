package dev.gyre.ros2.tf2;

/** What a {@link TransformBuffer} held for one frame at one moment. */
public final class FrameLink {
    private final String parent;
    private final String child;
    private final boolean isStatic;
    private final int size;
    private final long oldestNs;
    private final long newestNs;

    FrameLink(String parent, String child, boolean isStatic, int size, long oldestNs, long newestNs) {
        this.parent = parent;
        this.child = child;
        this.isStatic = isStatic;
        this.size = size;
        this.oldestNs = oldestNs;
        this.newestNs = newestNs;
    }

    /** The parent in the newest transform. */
    public String parent() {
        return parent;
    }

    public String child() {
        return child;
    }

    /** A static link holds at all times. It has one transform, and both its times are 0. */
    public boolean isStatic() {
        return isStatic;
    }

    /** The number of transforms. */
    public int size() {
        return size;
    }

    public long oldestNs() {
        return oldestNs;
    }

    public long newestNs() {
        return newestNs;
    }

    /** The mean rate of the stamps, or 0 if there is only one. */
    public double rateHz() {
        return size < 2 ? 0 : (size - 1) * 1e9 / (double) (newestNs - oldestNs);
    }

    @Override
    public String toString() {
        return LookupFailures.link(parent, child);
    }
}

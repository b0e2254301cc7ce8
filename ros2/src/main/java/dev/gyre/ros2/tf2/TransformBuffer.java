package dev.gyre.ros2.tf2;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.geometry_msgs.msg.TransformStamped;
import dev.gyre.ros2.std_msgs.msg.Header;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the recent transforms of a tree of frames, and gives the transform between any two frames at any time that the
 * links between them cover. It interpolates, and never extrapolates. A {@link TransformListener} fills one from the network.
 *
 * <p>It is thread-safe. Lookups take no lock and allocate nothing, except to throw and on a result's first use. One that
 * fails leaves its result as it was. A leading slash in a frame's name is ignored.
 */
public final class TransformBuffer {
    /** As a time, the newest that all the links between two frames have reached. It is 0, as in tf2. */
    public static final long LATEST = 0;

    public static final Duration DEFAULT_CACHE_TIME = Duration.ofSeconds(10);

    final FrameTree tree;
    final ChangeListeners listeners = new ChangeListeners();

    private final FrameTable frames;

    public TransformBuffer() {
        this(DEFAULT_CACHE_TIME);
    }

    /** Each link keeps the transforms that are at most {@code cacheTime} older than its newest. */
    public TransformBuffer(Duration cacheTime) {
        if (!cacheTime.isPositive()) {
            throw new IllegalArgumentException("The cache time must be longer than zero, not " + cacheTime);
        }
        tree = new FrameTree(TimeUnit.NANOSECONDS.convert(cacheTime));
        frames = tree.frames;
    }

    /**
     * Stores the pose of a child frame in its parent at a time, in place of any with the same stamp.
     *
     * @throws IllegalArgumentException if it would make a loop, a name is empty or it is too old for the cache
     */
    public void set(CharSequence parent, CharSequence child, long stampNs, RigidTransform transform) {
        onAdded(tree.add(parent, child, stampNs, transform, false), parent, child);
    }

    /** Also throws if the quaternion is no rotation, or a number is not finite. */
    public void set(TransformStamped message) {
        add(message, false);
    }

    /** As {@link #set}, for a link that holds at all times. It replaces all that the child had. */
    public void setStatic(CharSequence parent, CharSequence child, RigidTransform transform) {
        onAdded(tree.add(parent, child, LATEST, transform, true), parent, child);
    }

    public void setStatic(TransformStamped message) {
        add(message, true);
    }

    /** Sets {@code result} to the transform that takes coordinates in {@code source} to {@code target}, and returns it. */
    public RigidTransform lookup(CharSequence target, CharSequence source, long timeNs, RigidTransform result)
            throws TransformException {
        while (!tryLookup(target, source, timeNs, result)) {
            throwIfMissing(target, source, timeNs);
        }
        return result;
    }

    /** Looks up the transform from a sample's frame at its stamp. */
    public RigidTransform lookup(CharSequence target, Header.View source, RigidTransform result)
            throws TransformException {
        return lookup(target, result.lookup().name(source.frameId()), Times.toNanos(source.stamp()), result);
    }

    /**
     * Looks up across time: from where {@code source} was at one time to where {@code target} is at another.
     *
     * @param fixed a frame in which the thing observed stands still, such as {@code odom}
     */
    public RigidTransform lookup(
            CharSequence target,
            long targetNs,
            CharSequence source,
            long sourceNs,
            CharSequence fixed,
            RigidTransform result)
            throws TransformException {
        while (!tryLookup(target, targetNs, source, sourceNs, fixed, result)) {
            if (frames.find(target) != null) { // A name that is wrong matters more than a time that is missing.
                throwIfMissing(fixed, source, sourceNs);
            }
            throwIfMissing(target, fixed, targetNs);
        }
        return result;
    }

    /** As {@code lookup}, but returns false where that throws, and so never allocates. So do the next two. */
    @CheckReturnValue
    public boolean tryLookup(CharSequence target, CharSequence source, long timeNs, RigidTransform result) {
        Frame to = frames.find(target);
        Frame from = frames.find(source);
        if (to != null && from != null) {
            return result.lookup().find(to, from, timeNs, result);
        }
        if (FrameNames.areSame(target, source)) {
            result.setIdentity().stamp(timeNs);
            return true;
        }
        return false;
    }

    @CheckReturnValue
    public boolean tryLookup(CharSequence target, Header.View source, RigidTransform result) {
        return tryLookup(target, result.lookup().name(source.frameId()), Times.toNanos(source.stamp()), result);
    }

    @CheckReturnValue
    public boolean tryLookup(
            CharSequence target,
            long targetNs,
            CharSequence source,
            long sourceNs,
            CharSequence fixed,
            RigidTransform result) {
        Frame to = frames.find(target);
        Frame from = frames.find(source);
        Frame through = frames.find(fixed);
        return to != null
                && from != null
                && through != null
                && result.lookup().find(to, targetNs, from, sourceNs, through, result);
    }

    /** Whether a lookup would succeed. */
    public boolean canTransform(CharSequence target, CharSequence source, long timeNs) {
        Frame to = frames.find(target);
        Frame from = frames.find(source);
        return (to == null || from == null) ? FrameNames.areSame(target, source) : FramePaths.exists(to, from, timeNs);
    }

    public boolean canTransform(
            CharSequence target, long targetNs, CharSequence source, long sourceNs, CharSequence fixed) {
        return frames.find(fixed) != null
                && canTransform(fixed, source, sourceNs)
                && canTransform(target, fixed, targetNs);
    }

    /** The link of each frame that has a parent, in the order of the children's names. */
    public List<FrameLink> links() {
        return frames.stream()
                .map(Frame::describe)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparing(FrameLink::child))
                .toList();
    }

    /** Forgets all but the static links, whose publishers would not send them again. */
    public void clear() {
        tree.clearMoving();
    }

    /** Null if a lookup would succeed. */
    @Nullable
    TransformException failure(CharSequence target, CharSequence source, long timeNs) {
        return new LookupFailures(frames, target, source).at(timeNs);
    }

    private void throwIfMissing(CharSequence target, CharSequence source, long timeNs) throws TransformException {
        TransformException failure = failure(target, source, timeNs);
        if (failure != null) {
            throw failure;
        }
    }

    private void add(TransformStamped message, boolean isStatic) {
        String parent = message.header.frameId;
        String child = message.childFrameId;
        onAdded(
                tree.add(parent, child, Times.toNanos(message.header.stamp), message.transform, isStatic),
                parent,
                child);
    }

    private void onAdded(@Nullable Refusal refusal, CharSequence parent, CharSequence child) {
        Refusal.throwIfAny(refusal, parent, child);
        listeners.tell();
    }
}

package dev.gyre.ros2.tf2;

import static dev.gyre.ros2.tf2.TransformBuffer.LATEST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.gyre.ros2.geometry_msgs.msg.TransformStamped;
import dev.gyre.ros2.tf2.TransformException.Reason;
import java.nio.CharBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code Tf2IT} holds the results against ROS's tf2. These are the messages, the limits and what Gyre does otherwise. */
class TransformBufferTest {
    private static final long S = 1_000_000_000;

    private final TransformBuffer buffer = new TransformBuffer();
    private final RigidTransform result = new RigidTransform();

    static RigidTransform atX(double x) {
        return new RigidTransform().setTranslation(x, 0, 0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1e-8, 1e-3, 1, 3.14})
    void interpolationIsEvenForAnyTurn(double yaw) throws TransformException {
        buffer.set("odom", "base", 10 * S, atX(0));
        buffer.set("odom", "base", 14 * S, atX(8).setRollPitchYaw(0, 0, yaw));

        buffer.lookup("odom", "base", 11 * S, result);

        assertThat(result.x()).isEqualTo(2);
        assertThat(result.yaw()).isCloseTo(yaw / 4, within(1e-15));
    }

    @Test
    void aLookupAcrossTimeFollowsTheFixedFrame() throws TransformException {
        buffer.set("odom", "base", 10 * S, atX(0));
        buffer.set("odom", "base", 14 * S, atX(8));
        buffer.setStatic("base", "laser", atX(0.5));

        buffer.lookup("base", LATEST, "laser", 11 * S, "odom", result);

        assertThat(result.x()).isEqualTo(-5.5);
        assertThat(result.stampNs()).isEqualTo(14 * S);
    }

    @Test
    void aFailureNamesWhatIsMissing() {
        assertFails("map", "laser", LATEST, Reason.UNKNOWN_FRAME, "no transform has arrived at all");
        buffer.set("map", "odom", 5 * S, atX(1));
        buffer.set("odom", "base", 10 * S, atX(1));
        buffer.set("odom", "base", 12 * S, atX(1));
        buffer.setStatic("base", "laser", atX(1));
        buffer.set("base", "arm", 11 * S, atX(1));
        buffer.setStatic("dock", "tag\n", atX(1));

        assertFails(
                "odom",
                "lidar",
                LATEST,
                Reason.UNKNOWN_FRAME,
                "no transform names the frame 'lidar'. The frames are 'arm', 'base', 'dock', 'laser', 'map', 'odom', 'tag\\u000a'");
        assertFails(
                "dock",
                "laser",
                11 * S,
                Reason.NOT_CONNECTED,
                "they are in separate trees, whose roots are 'map' and 'dock'");
        assertFails(
                "odom",
                "laser",
                12 * S + S / 4,
                Reason.TOO_NEW,
                "the time 12.25 is 0.25 s after the newest transform of 'odom' -> 'base', at 12");
        assertFails(
                "arm",
                "laser",
                10 * S,
                Reason.TOO_OLD,
                "the time 10 is 1 s before the oldest transform of 'base' -> 'arm', at 11");
        assertFails(
                "map",
                "laser",
                LATEST,
                Reason.TOO_OLD,
                "the time 5, the latest that all the links between them have reached, is 5 s before the oldest"
                        + " transform of 'odom' -> 'base', at 10");
    }

    @Test
    void aLoopIsRefusedUnlessALinkOfItHasLongBeenSilent() throws TransformException {
        buffer.setStatic("a", "b", atX(1));
        buffer.set("b", "c", 10 * S, atX(2));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> buffer.set("c", "a", 11 * S, atX(1)))
                .withMessageStartingWith("The transform 'c' -> 'a' is refused: it would make a loop");
        assertThatIllegalArgumentException().isThrownBy(() -> buffer.setStatic("c", "a", atX(1)));
        assertThatIllegalArgumentException().isThrownBy(() -> buffer.setStatic("/a", "a", atX(1)));
        assertThat(buffer.lookup("a", "c", LATEST, result).x()).isEqualTo(3);

        buffer.set("c", "a", 21 * S, atX(7));
        assertThat(buffer.lookup("c", "b", LATEST, result).x()).isEqualTo(8);
    }

    @Test
    void aLoopThatLateTransformsMakeFailsTheLookup() {
        buffer.set("world", "a", 10 * S, atX(1));
        buffer.set("world", "b", 10 * S, atX(1));
        buffer.set("b", "a", 12 * S, atX(1));
        buffer.set("a", "b", 11 * S, atX(1));

        assertFails("world", "a", LATEST, Reason.LOOP, "the links above them form a loop, or number more than 1000");
    }

    @Test
    void badNumbersAndNamesAreRefusedAndLeaveNoFrames() {
        var message = new TransformStamped();
        message.header.frameId = "a";
        assertThatIllegalArgumentException()
                .isThrownBy(() -> buffer.set(message))
                .withMessageContaining("name");
        message.childFrameId = "b".repeat(1025);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> buffer.set(message))
                .withMessageContaining("1024");
        message.childFrameId = "b";
        message.transform.rotation.w = 0;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> buffer.set(message))
                .withMessageContaining("quaternion");
        message.transform.rotation.w = 1;
        message.transform.translation.z = Double.POSITIVE_INFINITY;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> buffer.setStatic(message))
                .withMessageContaining("finite");

        assertFails("a", "b", LATEST, Reason.UNKNOWN_FRAME, "no transform has arrived at all");
    }

    @Test
    void theLastWordOnALinkCountsWhateverItsSlashes() throws TransformException {
        buffer.set("/a", "b", S, atX(1));
        buffer.set("a", "/b", S, atX(2));
        assertThat(buffer.lookup("a", CharBuffer.wrap("/b"), S, result).x()).isEqualTo(2);

        buffer.setStatic("a", "b", atX(3));
        assertThat(buffer.lookup("a", "b", 100 * S, result).x()).isEqualTo(3);

        buffer.set("a", "b", 2 * S, atX(4));
        assertThat(buffer.canTransform("a", "b", S)).isFalse();
        assertThat(buffer.lookup("a", "b", LATEST, result).x()).isEqualTo(4);
    }

    @Test
    void historiesAndFramesAreBounded() {
        for (int i = 1; i <= LinkHistory.MAX_SIZE + 5; i++) {
            buffer.set("root", "fast", i, result);
        }
        assertThat(buffer.links().getFirst().oldestNs()).isEqualTo(6);

        for (int i = 2; i < FrameTree.MAX_FRAMES; i++) {
            buffer.setStatic("root", "tag" + i, result);
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> buffer.setStatic("root", "more", result))
                .withMessageContaining("limit of 65536 frames");
        assertThat(buffer.canTransform("tag2", "tag65535", S)).isTrue();
    }

    /** Every stored transform has x = its stamp and y = -x, so a torn or misplaced one shows. */
    @Test
    void lookupsAreRightWhileAnotherThreadStores() throws Exception {
        var shared = new TransformBuffer(Duration.ofNanos(3000));
        shared.setStatic("base", "left", atX(1));
        shared.setStatic("base", "right", atX(-1));
        var writer = CompletableFuture.runAsync(
                () -> {
                    var pose = new RigidTransform();
                    for (long ns = 20; ns < 3_000_000; ns += 20) {
                        shared.set("odom", "base", ns, pose.setTranslation((double) ns, (double) -ns, 0));
                        shared.set(
                                "odom",
                                "base",
                                ns - 10,
                                pose.setTranslation((double) (ns - 10), (double) (10 - ns), 0));
                        shared.setStatic("map", "odom", pose);
                        if (ns % 200 == 0) {
                            shared.clear();
                        }
                    }
                },
                Thread.ofPlatform()::start);

        long wrong = 0;
        long startNs = System.nanoTime();
        while (!writer.isDone() && System.nanoTime() - startNs < TimeUnit.MINUTES.toNanos(1)) {
            boolean hasLatest = shared.tryLookup("odom", "base", LATEST, result);
            long timeNs = result.stampNs() - 15;
            if (hasLatest && shared.tryLookup("odom", "base", timeNs, result)) {
                wrong += result.x() == (double) timeNs && result.y() == (double) -timeNs ? 0 : 1;
            }
            // Nothing above their common parent may matter to two frames.
            wrong += shared.tryLookup("right", "left", timeNs + 35, result) && result.x() == 2 ? 0 : 1;
        }

        writer.get(1, TimeUnit.SECONDS);
        assertThat(wrong).isZero();
    }

    @Test
    void aLookupDoesNotWaitForAWriter() throws Exception {
        buffer.setStatic("a", "b", atX(1));
        synchronized (buffer.tree) {
            assertThat(CompletableFuture.supplyAsync(
                                    () -> buffer.tryLookup("a", "b", S, result), Thread.ofPlatform()::start)
                            .get(1, TimeUnit.MINUTES))
                    .isTrue();
        }
    }

    private void assertFails(String target, String source, long timeNs, Reason reason, String cause) {
        result.setTranslation(42, 0, 0);
        assertThatExceptionOfType(TransformException.class)
                .isThrownBy(() -> buffer.lookup(target, source, timeNs, result))
                .withMessage("No transform from '%s' to '%s': %s", source, target, cause)
                .returns(reason, TransformException::reason);
        assertThat(result.x()).isEqualTo(42);
    }
}

package dev.gyre.ros2.tf2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.gyre.ros2.geometry_msgs.msg.Point;
import dev.gyre.ros2.geometry_msgs.msg.Pose;
import dev.gyre.ros2.geometry_msgs.msg.Vector3;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RigidTransformTest {
    private static final double QUARTER = Math.PI / 2;

    private final RigidTransform turnedLeft =
            new RigidTransform().setTranslation(1, 2, 3).setRollPitchYaw(0, 0, QUARTER);

    @Test
    void aPointIsTurnedAndMovedAndAVectorOnlyTurned() {
        Point point = turnedLeft.apply(1, 0, 0, new Point());
        Vector3 vector = turnedLeft.rotate(1, 0, 0, new Vector3());

        assertNear(new double[] {point.x, point.y, point.z}, 1, 3, 3);
        assertNear(new double[] {vector.x, vector.y, vector.z}, 0, 1, 0);
    }

    @Test
    void aPoseIsTransformedInPlaceOrFromItsView() {
        Pose pose = new RigidTransform()
                .setTranslation(1, 0, 0)
                .setRollPitchYaw(QUARTER, 0, 0)
                .copyTo(new Pose());

        Pose fromView = turnedLeft.apply(Pose.TYPE.viewOf(pose), new Pose());
        turnedLeft.apply(pose, pose);

        assertThat(fromView).isEqualTo(pose);
        assertNear(numbers(new RigidTransform().set(pose)), 1, 3, 3, 0.5, 0.5, 0.5, 0.5);
    }

    @Test
    void composingAppliesThisOneFirstAndAnInverseUndoes() {
        var forward = new RigidTransform().setTranslation(1, 0, 0);
        double half = Math.sqrt(0.5);

        assertNear(numbers(forward.then(turnedLeft)), 1, 3, 3, 0, 0, half, half);
        assertNear(numbers(forward.set(turnedLeft).invert().then(turnedLeft)), 0, 0, 0, 0, 0, 0, 1);
        assertNear(numbers(turnedLeft.then(turnedLeft)), -1, 3, 6, 0, 0, 1, 0);
    }

    @Test
    void anglesComeBackAsTheyWereSet() {
        var random = new Random(1);
        for (int i = 0; i < 100; i++) {
            double[] angles = {random.nextDouble(-3, 3), random.nextDouble(-1.5, 1.5), random.nextDouble(-3, 3)};
            assertNear(angles(new RigidTransform().setRollPitchYaw(angles[0], angles[1], angles[2])), angles);
        }
        assertNear(angles(new RigidTransform().setRollPitchYaw(0.25, QUARTER, 1)), 0, QUARTER, 0.75);
        assertNear(angles(new RigidTransform().setRollPitchYaw(0.25, -QUARTER, 1)), 0, -QUARTER, 1.25);
        // A camera's optical frame.
        assertNear(numbers(new RigidTransform().setRollPitchYaw(-QUARTER, 0, -QUARTER)), 0, 0, 0, -0.5, 0.5, -0.5, 0.5);
    }

    @Test
    void aRoundedQuaternionIsScaledAndAWrongOneRefused() {
        double half = Math.sqrt(0.5);
        turnedLeft.setRotation(0, 0.707, 0, 0.707);

        assertThatIllegalArgumentException().isThrownBy(() -> turnedLeft.setRotation(0, 0, 0, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> turnedLeft.setRotation(0, 0, 0, Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> turnedLeft.setTranslation(0, Double.NaN, 0));
        assertNear(numbers(turnedLeft), 1, 2, 3, 0, half, 0, half);
    }

    private static double[] angles(RigidTransform t) {
        return new double[] {t.roll(), t.pitch(), t.yaw()};
    }

    private static double[] numbers(RigidTransform t) {
        return new double[] {t.x(), t.y(), t.z(), t.qx(), t.qy(), t.qz(), t.qw()};
    }

    private static void assertNear(double[] actual, double... expected) {
        assertThat(actual).containsExactly(expected, within(1e-12));
    }
}

package dev.gyre.interop.ros;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gyre.internal.testbed.Program;
import dev.gyre.interop.PeerBuild;
import dev.gyre.ros2.tf2.RigidTransform;
import dev.gyre.ros2.tf2.TransformBuffer;
import dev.gyre.ros2.tf2.TransformException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Gyre's buffer and ROS's tf2 run the same seeded scripts, which {@code tf2_answers.cpp} describes. */
@Execution(ExecutionMode.CONCURRENT)
class Tf2IT {
    private static final int TREES = 250;
    private static final double TOLERANCE = 1e-9;

    private final RigidTransform result = new RigidTransform();
    private final Map<String, Integer> outcomes = new HashMap<>();
    private TransformBuffer buffer = new TransformBuffer();

    @Test
    void randomTreesGiveTheSameAnswersAndTheSameFailures() throws IOException {
        Path build = PeerBuild.run("tf2", "g++ \"$1/peers/tf2_answers.cpp\" -ltf2 -lrostime -lconsole_bridge -o tf2");
        List<String> script = IntStream.range(0, TREES)
                .mapToObj(SeededFrames::script)
                .flatMap(List::stream)
                .toList();
        Path file = Files.write(build.resolve("script"), script);
        Iterator<String> answers = Program.run(List.of(build.resolve("tf2").toString(), file.toString()))
                .lines()
                .iterator();

        for (int line = 0; line < script.size(); line++) {
            run(script.get(line).split(" ", -1), answers, file + ":" + (line + 1));
        }

        assertThat(answers).isExhausted();
        assertThat(outcomes)
                .containsOnlyKeys("stored", "refused", "found", "unknown", "unconnected", "extrapolation")
                .allSatisfy((outcome, count) -> assertThat(count).as(outcome).isGreaterThan(100));
        assertThat(outcomes.get("found")).isGreaterThan(10_000);
    }

    private void run(String[] words, Iterator<String> answers, String where) {
        switch (words[0]) {
            case "buffer" -> buffer = new TransformBuffer(Duration.ofNanos(Long.parseLong(words[1])));
            case "clear" -> buffer.clear();
            default -> {
                String[] answer = answers.next().split(" ", -1);
                outcomes.merge(answer[0], 1, Integer::sum);
                if (words[0].equals("moving") || words[0].equals("static")) {
                    assertThat(store(words)).as(where).isEqualTo(answer[0]);
                } else {
                    compareLookup(words, answer, where);
                }
            }
        }
    }

    private String store(String[] words) {
        try {
            RigidTransform transform = transformAt(words, 4);
            if (words[0].equals("static")) {
                buffer.setStatic(words[1], words[2], transform);
            } else {
                buffer.set(words[1], words[2], Long.parseLong(words[3]), transform);
            }
            return "stored";
        } catch (IllegalArgumentException e) {
            return "refused";
        }
    }

    private void compareLookup(String[] words, String[] answer, String where) {
        boolean isAcross = words[0].equals("across");
        boolean isPossible = isAcross
                ? buffer.canTransform(words[1], Long.parseLong(words[2]), words[3], Long.parseLong(words[4]), words[5])
                : buffer.canTransform(words[1], words[2], Long.parseLong(words[3]));
        assertThat(isPossible).as(where).isEqualTo(answer[0].equals("found"));
        try {
            if (isAcross) {
                buffer.lookup(words[1], Long.parseLong(words[2]), words[3], Long.parseLong(words[4]), words[5], result);
            } else {
                buffer.lookup(words[1], words[2], Long.parseLong(words[3]), result);
            }
        } catch (TransformException e) {
            // tf2 reports separate trees as extrapolation if either has a link that lacks the time.
            List<String> same = switch (e.reason()) {
                case UNKNOWN_FRAME, LOOP -> List.of("unknown");
                case NOT_CONNECTED -> List.of("unconnected", "extrapolation");
                case TOO_OLD, TOO_NEW -> List.of("extrapolation");
            };
            assertThat(answer[0]).as("%s: %s", where, e.getMessage()).isIn(same);
            return;
        }
        assertThat(answer[0]).as(where).isEqualTo("found");
        assertThat(result.stampNs()).as(where).isEqualTo(Long.parseLong(answer[1]));
        double[] expected = numbersAt(answer, 2);
        double dot = result.qx() * expected[3]
                + result.qy() * expected[4]
                + result.qz() * expected[5]
                + result.qw() * expected[6];
        double sign = Math.signum(dot); // A quaternion and its negative are one rotation.
        double[] actual = {
            result.x(),
            result.y(),
            result.z(),
            sign * result.qx(),
            sign * result.qy(),
            sign * result.qz(),
            sign * result.qw()
        };
        assertThat(actual).as(where).containsExactly(expected, within(TOLERANCE));
    }

    private static RigidTransform transformAt(String[] words, int first) {
        double[] n = numbersAt(words, first);
        return new RigidTransform().setTranslation(n[0], n[1], n[2]).setRotation(n[3], n[4], n[5], n[6]);
    }

    private static double[] numbersAt(String[] words, int first) {
        return Stream.of(words).skip(first).mapToDouble(Double::parseDouble).toArray();
    }
}

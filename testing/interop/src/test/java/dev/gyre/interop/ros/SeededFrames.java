package dev.gyre.interop.ros;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/**
 * A random forest of frames, as a script for {@code tf2_answers.cpp}. Its links are static or have rates and spans of
 * their own. Some change parents, and transforms come out of order, too late or with a bad quaternion.
 */
final class SeededFrames {
    private static final long SECOND_NS = 1_000_000_000;
    private static final long SPAN_NS = 8 * SECOND_NS;

    /**
     * How far a quaternion moves between samples. None is near 1e-8: tf2 does not interpolate a turn whose cosine rounds to
     * 1, and is then itself off by more than the tolerance.
     */
    private static final double[] TURNS = {0, 1e-13, 1e-5, 1e-3, 0.1, 10};

    private record Event(long arrivalNs, long stampNs, String line) {}

    private final List<Event> transforms = new ArrayList<>();
    private final Random random;
    private final long startNs;
    private final int frames;

    private SeededFrames(int seed) {
        random = new Random(seed);
        startNs = (seed % 2 == 0 ? 20 : 1_700_000_000) * SECOND_NS;
        frames = random.nextInt(2, 16);
    }

    static List<String> script(int seed) {
        return new SeededFrames(seed).script();
    }

    private List<String> script() {
        for (int child = 1; child < frames; child++) {
            int kind = random.nextInt(20);
            if (kind < 6) {
                String line = "static f%d f%d %d %s"
                        .formatted(parentOf(child), child, startNs, numbers(turned(new double[4], 1)));
                transforms.add(new Event(startNs, startNs, line));
            } else if (kind < 19) {
                addMoving(child);
            }
        }
        transforms.sort(Comparator.comparingLong(Event::arrivalNs));

        List<String> script = new ArrayList<>(List.of("buffer " + random.nextInt(2, 11) * SECOND_NS));
        for (int i = 0; i < transforms.size(); i++) {
            script.add(transforms.get(i).line);
            if (random.nextInt(3) == 0) {
                script.add(query(i));
            }
            if (random.nextInt(2000) == 0) {
                script.add("clear");
            }
        }
        return script;
    }

    private void addMoving(int child) {
        int parent = parentOf(child);
        boolean changesParents = random.nextInt(8) == 0;
        long periodNs = random.nextLong(SECOND_NS / 30, SECOND_NS / 2);
        double turn = TURNS[random.nextInt(TURNS.length)];
        double[] rotation = turned(new double[4], 1);
        long endNs = startNs + (random.nextInt(10) == 0 ? random.nextLong(SPAN_NS) : SPAN_NS);
        for (long stampNs = startNs + random.nextLong(periodNs); stampNs < endNs; stampNs += periodNs) {
            parent = changesParents && random.nextInt(10) == 0 ? parentOf(child) : parent;
            rotation = turned(rotation, turn);
            double scale = random.nextInt(200) == 0 ? 1.006 : random.nextInt(10) == 0 ? -1 : 1;
            long delayNs = random.nextInt(20) == 0 ? random.nextLong(5 * SECOND_NS) : 0;
            String numbers =
                    numbers(Arrays.stream(rotation).map(part -> part * scale).toArray());
            transforms.add(new Event(
                    stampNs + delayNs, stampNs, "moving f%d f%d %d %s".formatted(parent, child, stampNs, numbers)));
        }
    }

    /** Every other time it is the frame before, which makes trees deep. */
    private int parentOf(int child) {
        return random.nextBoolean() ? child - 1 : random.nextInt(child);
    }

    private String query(int sent) {
        return random.nextInt(5) == 0
                ? "across %s %d %s %d %s".formatted(frame(), time(sent), frame(), time(sent), frame())
                : "lookup %s %s %d".formatted(frame(), frame(), time(sent));
    }

    private String frame() {
        return random.nextInt(50) == 0 ? "absent" : "f" + random.nextInt(frames);
    }

    private long time(int sent) {
        long nowNs = transforms.get(sent).arrivalNs;
        return switch (random.nextInt(6)) {
            case 0 -> 0;
            case 1 -> transforms.get(random.nextInt(sent + 1)).stampNs + random.nextInt(-1, 2);
            case 2 -> nowNs - random.nextLong(SPAN_NS);
            default -> nowNs - random.nextLong(2 * SECOND_NS);
        };
    }

    private double[] turned(double[] rotation, double amount) {
        double[] next = new double[4];
        Arrays.setAll(next, i -> rotation[i] + amount * random.nextGaussian());
        double length = Math.sqrt(Arrays.stream(next).map(part -> part * part).sum());
        return Arrays.stream(next).map(part -> part / length).toArray();
    }

    private String numbers(double[] rotation) {
        return DoubleStream.concat(random.doubles(3, -100, 100), Arrays.stream(rotation))
                .mapToObj(Double::toString)
                .collect(Collectors.joining(" "));
    }
}

package dev.gyre.internal.cli.bag;

import dev.gyre.Liveliness;
import dev.gyre.Qos;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.cli.common.Words;
import dev.gyre.internal.cli.watch.Table;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagChannel;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Says what a bag holds. */
@Command(
        name = "info",
        description = "Show a bag's duration and size, and each topic's type, count, rate and QoS.",
        footerHeading = "%nExamples:%n",
        footer = {"  gyre bag info run.mcap", "  gyre bag info rosbag2_2025_06_01-12_00_00/ --json"})
final class BagInfoCommand extends ReadingCommand {
    private record Name(String topic, String type) {}

    /** All the channels of a topic. */
    private record Topic(long messages, List<Qos> offers) {
        Topic plus(Topic other) {
            return new Topic(
                    messages + other.messages,
                    Stream.concat(offers.stream(), other.offers.stream()).toList());
        }
    }

    @Option(names = "--json", description = "Print one JSON object for each topic.")
    private boolean json;

    @Override
    void read(Bag bag) {
        Map<Name, Topic> topics =
                new TreeMap<>(Comparator.comparing(Name::topic).thenComparing(Name::type));
        for (Map.Entry<BagChannel, Long> count : bag.messageCounts().entrySet()) {
            BagChannel channel = count.getKey();
            topics.merge(
                    new Name(channel.topic(), channel.type()),
                    new Topic(count.getValue(), channel.offers()),
                    Topic::plus);
        }
        if (json) {
            topics.forEach((name, topic) -> printJson(bag, name, topic));
        } else {
            printText(bag, topics);
        }
        bag.damage().ifPresent(damage -> {
            throw damage;
        });
    }

    private static void printJson(Bag bag, Name name, Topic topic) {
        Map<String, @Nullable Object> line = new LinkedHashMap<>();
        line.put("topic", name.topic);
        line.put("type", name.type);
        line.put("messages", topic.messages);
        line.put("hz", hertz(bag, topic));
        line.put(
                "qos",
                topic.offers.stream().map(BagInfoCommand::policies).distinct().toList());
        line.put("bag_start_ns", bag.startTimeNs());
        line.put("bag_seconds", Reporter.seconds(bag.duration()));
        line.put("bag_bytes", bag.size());
        Terminal.printJson(line);
    }

    private static void printText(Bag bag, Map<Name, Topic> topics) {
        Instant start = Instant.EPOCH.plusNanos(bag.startTimeNs()).truncatedTo(ChronoUnit.MILLIS);
        Table.print(
                Terminal::println,
                List.of(
                        List.of("start", bag.messageCount() == 0 ? "-" : start.toString()),
                        List.of("duration", String.format(Locale.ROOT, "%.3f s", Reporter.seconds(bag.duration()))),
                        List.of(
                                "size",
                                size(bag.size()) + " in "
                                        + Words.count(bag.files().size(), "file")),
                        List.of("messages", Long.toString(bag.messageCount()))));
        Terminal.println("");
        List<List<String>> rows = new ArrayList<>(List.of(List.of("TOPIC", "TYPE", "MESSAGES", "HZ", "QOS")));
        topics.forEach((name, topic) -> {
            Double hertz = hertz(bag, topic);
            String offers =
                    topic.offers.stream().map(BagInfoCommand::words).distinct().collect(Collectors.joining("; "));
            rows.add(List.of(
                    name.topic,
                    name.type,
                    Long.toString(topic.messages),
                    hertz == null ? "-" : String.format(Locale.ROOT, "%.2f", hertz),
                    offers.isEmpty() ? "not recorded" : offers));
        });
        Table.print(Terminal::println, rows);
    }

    /** The mean over the whole bag, since the index does not say when each topic starts and ends. */
    private static @Nullable Double hertz(Bag bag, Topic topic) {
        return topic.messages < 2 || bag.duration().isZero()
                ? null
                : (topic.messages - 1) / Reporter.seconds(bag.duration());
    }

    /** The keys are those of gyre info. The history is left out, since most publishers do not announce it. */
    private static Map<String, @Nullable Object> policies(Qos qos) {
        Map<String, @Nullable Object> policies = new LinkedHashMap<>();
        policies.put("reliability", Words.of(qos.reliability()));
        policies.put("durability", Words.of(qos.durability()));
        policies.put("deadline_s", seconds(qos.deadline()));
        policies.put("lifespan_s", seconds(qos.lifespan()));
        policies.put("liveliness", Words.of(qos.liveliness()));
        policies.put("lease_s", seconds(qos.livelinessLease()));
        return policies;
    }

    private static String words(Qos qos) {
        return Words.of(qos.reliability())
                + ", "
                + Words.of(qos.durability())
                + words("deadline", qos.deadline())
                + words("lifespan", qos.lifespan())
                + (qos.liveliness() == Liveliness.AUTOMATIC ? "" : ", " + Words.of(qos.liveliness()))
                + words("lease", qos.livelinessLease());
    }

    private static String words(String policy, Duration time) {
        BigDecimal seconds = seconds(time);
        return seconds == null ? "" : ", %s %s s".formatted(policy, seconds.toPlainString());
    }

    private static @Nullable BigDecimal seconds(Duration time) {
        return time.equals(Qos.INFINITE) ? null : Words.seconds(time);
    }

    private static String size(long bytes) {
        int power = Math.clamp((63 - Long.numberOfLeadingZeros(bytes)) / 10, 1, 4);
        return String.format(Locale.ROOT, "%.1f %ciB", bytes / Math.pow(1024, power), "KMGT".charAt(power - 1));
    }
}

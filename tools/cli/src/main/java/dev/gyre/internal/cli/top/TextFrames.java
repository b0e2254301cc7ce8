package dev.gyre.internal.cli.top;

import dev.gyre.Counter;
import dev.gyre.internal.cli.common.Clocks;
import dev.gyre.internal.cli.common.Figures;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.cli.common.Terminal.Style;
import dev.gyre.internal.monitor.ParticipantSnapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** A frame as lines for people. */
final class TextFrames {
    private static final int UNLIMITED = 1 << 20;

    private TextFrames() {}

    static List<String> plain(Frame frame) {
        List<String> lines = new ArrayList<>(List.of(summary(frame)));
        lines.addAll(troubles(frame).toList());
        frame.links().forEach(link -> lines.add(link.line()));
        lines.addAll(new Table(frame.rows(), UNLIMITED).lines());
        return lines;
    }

    static List<String> fitted(Frame frame, int width, int height) {
        List<String> lines = new ArrayList<>(List.of(Table.cut(summary(frame) + "; q quits", width)));
        Stream.concat(troubles(frame), frame.problems().stream().map(Terminal::printable))
                .limit(height / 4)
                .forEach(trouble -> lines.add(Style.RED.on(Table.cut(trouble, width))));
        frame.links().stream().limit(height / 4).forEach(link -> lines.add(Table.cut(link.line(), width)));
        if (frame.isEmpty()) {
            for (String part : Terminal.printable(frame.whyEmpty()).split("(?<=:) ", -1)) {
                lines.add(Table.cut(part, width));
            }
        } else {
            int room = height - lines.size() - 1;
            int shown = frame.rows().size() <= room ? frame.rows().size() : Math.max(0, room - 1);
            lines.addAll(new Table(frame.rows().subList(0, shown), width).lines());
            if (shown < frame.rows().size()) {
                String more = "%d more: name a topic, or use --sort"
                        .formatted(frame.rows().size() - shown);
                lines.add(Style.DIM.on(Table.cut(more, width)));
            }
        }
        return lines.subList(0, Math.min(lines.size(), height));
    }

    private static String summary(Frame frame) {
        long writers = frame.rows().stream().filter(row -> row.now().isWriter()).count();
        return "participants: %d, writers: %d, readers: %d"
                .formatted(frame.participants().size(), writers, frame.rows().size() - writers);
    }

    private static Stream<String> troubles(Frame frame) {
        return Stream.concat(participantsTroubles(frame), skewedClocks(frame));
    }

    /** One wrong clock shows on many topics, so each process gets a line for its worst. */
    private static Stream<String> skewedClocks(Frame frame) {
        Map<Long, Row> worst = new TreeMap<>();
        var greater = BinaryOperator.<Row>maxBy(
                Comparator.comparingLong(row -> Math.abs(row.now().clockSkewNs())));
        frame.rows().stream()
                .filter(row -> row.now().clockSkewNs() != 0)
                .forEach(row -> worst.merge(row.now().owner().pid(), row, greater));
        return worst.values().stream()
                .map(row -> "pid %d: %s, on %s"
                        .formatted(
                                row.now().owner().pid(),
                                Clocks.describe(row.now().clockSkewNs()),
                                Terminal.printable(row.name())));
    }

    /** What is wrong with a participant as a whole. */
    private static Stream<String> participantsTroubles(Frame frame) {
        return frame.participants().stream().flatMap(participant -> {
            List<String> troubles = troubles(participant);
            return troubles.isEmpty()
                    ? Stream.empty()
                    : Stream.of("pid %d: %s".formatted(participant.owner().pid(), String.join(", ", troubles)));
        });
    }

    private static List<String> troubles(ParticipantSnapshot participant) {
        List<String> troubles = new ArrayList<>(participant.owner().isStopped() ? List.of("stopped") : List.of());
        note(troubles, participant.owner().isStopped() ? participant.socketBytes() : 0, "bytes wait in its socket");
        note(troubles, participant.count(Counter.DATAGRAMS_DROPPED), "datagrams dropped by a full buffer");
        note(troubles, participant.count(Counter.SEND_ERRORS), "sends failed");
        note(troubles, participant.count(Counter.ERRORS), "errors logged");
        note(troubles, participant.unseen(), "endpoints not shown for lack of space");
        return troubles;
    }

    private static void note(List<String> troubles, long count, String what) {
        if (count > 0) {
            troubles.add(Figures.count(count) + " " + what);
        }
    }
}

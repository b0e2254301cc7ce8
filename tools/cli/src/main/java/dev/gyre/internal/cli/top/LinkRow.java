package dev.gyre.internal.cli.top;

import dev.gyre.internal.cli.common.Figures;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.monitor.LinkSnapshot;
import dev.gyre.internal.monitor.ParticipantSnapshot;
import java.util.List;
import java.util.Locale;

/** A participant's link to another host, over one frame. */
record LinkRow(ParticipantSnapshot participant, LinkSnapshot now, long sentBytesPerSecond) {
    /** The earlier links are the same participant's, at the frame's start. */
    static LinkRow of(ParticipantSnapshot participant, LinkSnapshot now, List<LinkSnapshot> earlier, double seconds) {
        long before = earlier.stream()
                .filter(link -> link.address().equals(now.address()))
                .mapToLong(LinkSnapshot::sentBytes)
                .sum();
        return new LinkRow(
                participant, now, seconds == 0 ? 0 : Math.round(Math.max(0, now.sentBytes() - before) / seconds));
    }

    /** It is printable. Only answers show a round trip and loss, and best-effort readers give none. */
    String line() {
        String limit = now.isCongested() ? " of " + Figures.bitRate(now.rate()) : "";
        String answers = now.roundTripNs() == 0
                ? ""
                : ", round trip " + Figures.time(now.roundTripNs())
                        + String.format(Locale.ROOT, ", loss %.1f%%", 100 * now.loss());
        return "pid %d to %s: %s%s%s"
                .formatted(
                        participant.owner().pid(),
                        Terminal.printable(now.address()),
                        Figures.bitRate(sentBytesPerSecond),
                        limit,
                        answers);
    }
}

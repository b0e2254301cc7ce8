package dev.gyre.internal.cli.top;

import dev.gyre.Guid;
import dev.gyre.internal.monitor.EndpointSnapshot;
import dev.gyre.internal.monitor.HostMetrics;
import dev.gyre.internal.monitor.LinkSnapshot;
import dev.gyre.internal.monitor.ParticipantSnapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What was selected of the host, between two looks at it. */
record Frame(
        List<ParticipantSnapshot> participants,
        List<Row> rows,
        List<LinkRow> links,
        List<String> problems,
        String whyEmpty) {
    static Frame between(
            HostMetrics earlier, HostMetrics now, Selection selection, boolean isCumulative, Path directory) {
        double seconds = (now.timeNs() - earlier.timeNs()) / 1e9;
        Map<Guid, EndpointSnapshot> before = new HashMap<>();
        earlier.endpoints().forEach(endpoint -> before.put(endpoint.guid(), endpoint));
        Map<Guid, List<LinkSnapshot>> linksBefore = new HashMap<>();
        earlier.participants().forEach(participant -> linksBefore.put(participant.guid(), participant.links()));

        List<LinkRow> links = new ArrayList<>();
        List<ParticipantSnapshot> participants = new ArrayList<>();
        List<Row> rows = new ArrayList<>();
        for (ParticipantSnapshot participant : now.participants()) {
            List<Row> own = participant.endpoints().stream()
                    .map(endpoint -> Row.of(before.get(endpoint.guid()), endpoint, seconds, isCumulative))
                    .filter(selection::accepts)
                    .toList();
            if (selection.accepts(participant.owner()) && !(own.isEmpty() && selection.namesTopics())) {
                participants.add(participant);
                rows.addAll(own);
                List<LinkSnapshot> earlierLinks = linksBefore.getOrDefault(participant.guid(), List.of());
                participant.links().forEach(link -> links.add(LinkRow.of(participant, link, earlierLinks, seconds)));
            }
        }
        rows.sort(selection.order());
        links.sort(Comparator.comparingLong(LinkRow::sentBytesPerSecond).reversed());

        String whyEmpty = now.participants().isEmpty()
                ? "no Gyre process has metrics in %s: start one, such as 'gyre demo', or look elsewhere with --directory"
                        .formatted(directory)
                : "Gyre is running, but nothing matches: leave out TOPIC, --pid and --domain to see it all";
        return new Frame(participants, rows, links, now.problems(), whyEmpty);
    }

    boolean isEmpty() {
        return participants.isEmpty();
    }
}

package dev.gyre.internal.doctor;

import dev.gyre.BuiltinTopic;
import dev.gyre.DataPath;
import dev.gyre.Finding.Code;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.ParticipantData;
import dev.gyre.internal.discovery.UdpFallbacks;
import dev.gyre.internal.linux.Linux;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Step 4: whether pairs on one host have fallen to UDP, as their subscribers' participants announce. */
final class PathCheck {
    /** It has one finding, however many pairs it affects. */
    private record Cause(Set<Guid> participants, DataPath path) {}

    private PathCheck() {}

    static void run(Participant participant, Census census, List<Pair> pairs, Report report) {
        if (Linux.unavailableReason().isPresent()) {
            return; // UDP is all that such a host has.
        }
        Map<Guid, UdpFallbacks> announced = participant.discovered(BuiltinTopic.PARTICIPANT).stream()
                .collect(Collectors.toMap(ParticipantData::guid, UdpFallbacks::of));
        Map<Cause, List<Pair>> affected = new LinkedHashMap<>();
        for (Pair pair : pairs) {
            Guid writer = pair.publisher().guid();
            Guid reading = pair.subscriber().guid().participant();
            UdpFallbacks fallbacks = announced.get(reading);
            if (fallbacks != null) {
                fallbacks
                        .reasonFor(writer)
                        .map(path -> new Cause(Set.copyOf(List.of(writer.participant(), reading)), path))
                        .ifPresent(cause -> affected.computeIfAbsent(cause, _ -> new ArrayList<>())
                                .add(pair));
            }
        }
        affected.forEach(
                (cause, ofCause) -> report.add(Code.UDP_FALLBACK, describe(census, ofCause), cause.path.description()));
    }

    private static String describe(Census census, List<Pair> pairs) {
        Pair first = pairs.getFirst();
        String others = pairs.size() == 1
                ? ""
                : " The same holds for %s between these two participants."
                        .formatted(Words.count(pairs.size() - 1, "more pair"));
        return ("On %s, %s and %s are on one host, but their samples go by UDP, which is slower than shared memory and"
                        + " can lose large ones.%s")
                .formatted(
                        census.topicOf(first.publisher()),
                        census.name(first.publisher()),
                        census.name(first.subscriber()),
                        others);
    }
}

package dev.gyre.internal.doctor;

import dev.gyre.BuiltinTopic;
import dev.gyre.Finding.Code;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.ParticipantData;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.internal.discovery.SlowLinks;
import dev.gyre.internal.rtps.rate.SlowLink;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Step 4: whether a link is too slow for a pair, as its publisher's participant announces. */
final class LinkCheck {
    private static final String FIX =
            "Publish smaller or fewer samples, for example on a compressed topic, or use a faster"
                    + " link. To put a topic ahead of the others on the link, raise its publisher's Qos.transportPriority.";

    private LinkCheck() {}

    /** Call it before the doctor subscribes, which loads the link further. */
    static void run(Participant participant, Census census, List<Pair> pairs, Report report) {
        Map<Guid, SlowLinks> announced = participant.discovered(BuiltinTopic.PARTICIPANT).stream()
                .collect(Collectors.toMap(ParticipantData::guid, SlowLinks::of));
        for (Pair pair : pairs) {
            Guid writer = pair.publisher().guid();
            SlowLinks slow = announced.get(writer.participant());
            for (SlowLink link : slow == null ? List.<SlowLink>of() : slow.links()) {
                if (link.writerId() == writer.entityId()
                        && link.reading().equals(pair.subscriber().guid().participant())) {
                    report.add(Code.SLOW_LINK, describe(census, pair, link), FIX);
                }
            }
        }
    }

    private static String describe(Census census, Pair pair, SlowLink link) {
        Qos offered = pair.publisher().qos();
        boolean waits = offered.isKeepAll() && pair.subscriber().qos().reliability() == Reliability.RELIABLE;
        return "On %s, %s offers more than the link to %s carries, which is about %s for all topics. %s"
                .formatted(
                        census.topicOf(pair.publisher()),
                        census.name(pair.publisher()),
                        census.name(pair.subscriber()),
                        Words.megabits(link.kilobitsPerSecond()),
                        waits ? "Samples arrive late, and writes have to wait." : "Some samples are skipped.");
    }
}

package dev.gyre.internal.discovery;

import dev.gyre.ParticipantData;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.rtps.rate.SlowLink;
import java.util.ArrayList;
import java.util.List;

/**
 * The links that are too slow for a participant's writers. It announces them, because only a sender knows a link's rate,
 * and a diagnosis is usually made at the other end.
 */
public record SlowLinks(List<SlowLink> links) {
    static final SlowLinks NONE = new SlowLinks(List.of());

    static final int MAX_LINKS = 16;

    /** Gyre's own parameter, once for each link: the reading participant's GUID, the writer's entity id and the rate. */
    private static final int SLOW_LINK = 0x8035;

    public static SlowLinks of(ParticipantData participant) {
        return ((ParticipantAnnouncement) participant).slowLinks();
    }

    static SlowLinks read(ParameterList parameters) {
        List<SlowLink> links = new ArrayList<>();
        List<ParameterValue> values = parameters.all(SLOW_LINK);
        for (ParameterValue value : values.subList(0, Math.min(values.size(), MAX_LINKS))) {
            var reading = Guids.read(value);
            links.add(new SlowLink(value.readInt(), reading, value.readInt()));
        }
        return new SlowLinks(List.copyOf(links));
    }

    void write(ParameterListWriter out) {
        for (SlowLink link : links) {
            Guids.write(out, SLOW_LINK, link.reading()).putInt(link.writerId()).putInt(link.kilobitsPerSecond());
        }
    }

    /** Whether the two have the same links, at much the same rates. */
    boolean resembles(SlowLinks other) {
        return links.size() == other.links.size()
                && links.stream().allMatch(link -> other.links.stream().anyMatch(each -> areAlike(link, each)));
    }

    private static boolean areAlike(SlowLink one, SlowLink other) {
        return one.writerId() == other.writerId()
                && one.reading().equals(other.reading())
                && Math.abs(one.kilobitsPerSecond() - other.kilobitsPerSecond()) <= one.kilobitsPerSecond() / 4;
    }
}

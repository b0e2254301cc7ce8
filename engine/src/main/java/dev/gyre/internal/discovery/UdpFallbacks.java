package dev.gyre.internal.discovery;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.ParticipantData;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.rtps.wire.PathCodes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The writers on its own host that a participant reads by UDP, though nobody chose that. It announces them, because only
 * the two ends of a match know its path, and a diagnosis is made in a third process.
 *
 * @param reasons by a writer's GUID, or by its participant's if the reason holds for all its writers
 */
public record UdpFallbacks(Map<Guid, DataPath> reasons) {
    static final UdpFallbacks NONE = new UdpFallbacks(Map.of());

    /** With this many, an announcement still fits an Ethernet frame. */
    static final int MAX_REASONS = 32;

    /** Gyre's own parameter, once for each reason: a GUID and a path's code. */
    private static final int UDP_FALLBACK = 0x8034;

    public static UdpFallbacks of(ParticipantData participant) {
        return ((ParticipantAnnouncement) participant).fallbacks();
    }

    public Optional<DataPath> reasonFor(Guid writer) {
        return Optional.ofNullable(reasons.get(writer))
                .or(() -> Optional.ofNullable(reasons.get(writer.participant())));
    }

    static UdpFallbacks read(ParameterList parameters) {
        Map<Guid, DataPath> reasons = new HashMap<>();
        List<ParameterValue> values = parameters.all(UDP_FALLBACK);
        for (ParameterValue value : values.subList(0, Math.min(values.size(), MAX_REASONS))) {
            reasons.putIfAbsent(Guids.read(value), PathCodes.pathOf(value.readInt()));
        }
        return new UdpFallbacks(Map.copyOf(reasons));
    }

    void write(ParameterListWriter out) {
        reasons.forEach((guid, path) -> {
            Guids.write(out, UDP_FALLBACK, guid);
            out.putInt(PathCodes.codeOf(path));
        });
    }
}

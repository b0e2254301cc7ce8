package dev.gyre.internal.dynamic;

import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.typegen.ros.RosBundle;
import dev.gyre.internal.xtypes.InvalidTypeException;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A type's definition as one file that the compiler reads. No character of it can drive a terminal. */
public final class DefinitionText {
    private DefinitionText() {}

    /** A ROS message as a {@link RosBundle}, if that gives the same type again, and any other type as IDL. */
    public static String of(KnownType known) {
        return asMessages(known).orElseGet(() -> asIdl(known));
    }

    /** A ROS message has the names here that it has in DDS. */
    public static String asIdl(KnownType known) {
        if (known.encoding().equals(KnownType.IDL_ENCODING)) {
            return printable(known.definition());
        }
        // Humble's form of a message has a text, but no type information.
        KnownType described = WireType.of(known.type()).descriptor() != null
                ? known
                : ForeignTypes.ofSchema(known.name(), known.encoding(), known.definition());
        return printable(DynamicType.of(described.type()).toIdl());
    }

    /** Spells out control codes, but for tabs and the ends of lines. */
    public static String printable(String text) {
        return text.stripTrailing()
                .lines()
                .map(line -> Stream.of(line.split("\t", -1)).map(Log::printable).collect(Collectors.joining("\t")))
                .collect(Collectors.joining("\n"));
    }

    /** A .msg file has no keys, no char or wchar of IDL's, and no way to name a part of a service or an action. */
    private static Optional<String> asMessages(KnownType known) {
        if (!known.encoding().equals(KnownType.ROS_ENCODING) || known.type().isKeyed()) {
            return Optional.empty();
        }
        String text = printable(known.definition());
        try {
            return Optional.of(ForeignTypes.ofSchema(known.name(), known.encoding(), text))
                    .filter(again -> again.hash().equals(known.hash()))
                    .map(_ -> RosBundle.heading(known.name().replace("/msg/", "/")) + text);
        } catch (InvalidTypeException e) {
            return Optional.empty();
        }
    }
}

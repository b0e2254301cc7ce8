package dev.gyre.internal.cli.shapes;

import dev.gyre.InstanceState;
import java.util.Locale;

/** The lines that show samples and instances, as the suite parses them. */
final class Lines {
    private Lines() {}

    static String sample(String topic, ShapeType shape) {
        String line = String.format(
                Locale.ROOT, "%-10s %-10s %03d %03d [%d]", topic, shape.color, shape.x, shape.y, shape.shapesize);
        byte[] payload = shape.additionalPayloadSize;
        return payload.length == 0 ? line : line + " {" + Byte.toUnsignedInt(payload[payload.length - 1]) + "}";
    }

    static String instance(String topic, String color, InstanceState state) {
        return "%-10s %-10s %s_INSTANCE_STATE".formatted(topic, color, state);
    }
}

package dev.gyre.internal.cli.watch;

import dev.gyre.cdr.DataType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.dynamic.Notation;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Reads the samples that a user has written in YAML, and checks them before anything is sent. */
public final class TypedSamples {
    private static final int MAX_INPUT_BYTES = 64 << 20;

    private TypedSamples() {}

    /** One for each document of the text, or of standard input if the text is {@code -}. */
    public static List<Map<String, Object>> read(
            String argument, DataType<Map<String, Object>, ?, ?> type, Shell shell) {
        String yaml = argument.equals("-") ? readInput(shell) : argument;
        if (yaml.contains("\uFFFD")) {
            throw CommandFailure.badInput(
                    "the YAML has bytes that are not text: write it in UTF-8 under a UTF-8 locale, or as \"\\u00e9\"");
        }
        try {
            List<Map<String, Object>> samples = Notation.parseDocuments(yaml);
            samples.forEach(WireType.of(type).newEncoder(type.representations().getFirst())::sizeOf);
            return samples.isEmpty() ? List.of(Map.of()) : samples;
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw CommandFailure.badInput("in the YAML, "
                    + String.valueOf(e.getMessage()).replace(type.name(), TypeDescriptions.rosName(type)));
        }
    }

    /** Empty input is what a failed command before this one leaves, and must not become a sample of zeros. */
    private static String readInput(Shell shell) {
        try {
            byte[] bytes = shell.input().readNBytes(MAX_INPUT_BYTES + 1);
            if (bytes.length == 0 || bytes.length > MAX_INPUT_BYTES) {
                throw CommandFailure.badInput(
                        "standard input is " + (bytes.length == 0 ? "empty" : "longer than 64 MiB"));
            }
            return new String(bytes, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw CommandFailure.badInput("cannot read standard input: " + e.getMessage());
        }
    }
}

package dev.gyre.internal.cli.watch;

import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.dynamic.Abbreviation;
import dev.gyre.internal.dynamic.DynamicType;
import dev.gyre.internal.dynamic.FieldPath;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.Notation;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Prints payloads as YAML documents or as lines of JSON. */
record SamplePrinter(Shell shell, boolean isJson, boolean isFullLength) {
    /**
     * Prints the part of each sample that a path names, and returns false for one that it cannot print. A sample that was
     * written with another definition would show wrong values, so it is printed in hex, which has no parts.
     */
    Predicate<Backlog.Entry> decoding(KnownType type, @Nullable String field) {
        FieldPath path = field == null ? FieldPath.WHOLE : NodeArguments.checked(() -> FieldPath.parse(field, type));
        IdentityHashMap<KnownType, Predicate<byte[]>> printers = new IdentityHashMap<>();
        printers.put(type, decoding(type, path));
        type.humble().ifPresent(older -> printers.put(older, decoding(older, path)));
        Predicate<Backlog.Entry> inHex = inHex(type.name());
        Set<Optional<String>> explained = new HashSet<>();
        return entry -> {
            Optional<KnownType> written = type.writtenAs(entry.typeHash(), new UnsafeBuffer(entry.payload()));
            if (written.isPresent()) {
                return Objects.requireNonNull(printers.get(written.get())).test(entry.payload());
            }
            if (explained.add(entry.typeHash())) {
                shell.say("a publisher has another definition of %s, whose hash is %s, so its samples are %s: %s"
                        .formatted(
                                type.name(),
                                entry.typeHash().orElseThrow(),
                                field == null ? "shown in hex" : "left out",
                                TypeOptions.CURE));
            }
            return field == null && inHex.test(entry);
        };
    }

    private Predicate<byte[]> decoding(KnownType type, FieldPath path) {
        SampleDecoder<DynamicType.View> decoder = type.type().newDecoder();
        AtomicBoolean hasExplained = new AtomicBoolean();
        return payload -> {
            boolean isValid = decoder.bind(new UnsafeBuffer(payload), 0, payload.length);
            if (isValid) {
                print(path.read(decoder.view(), maxElements()));
                decoder.unbind();
            } else if (!hasExplained.getAndSet(true)) {
                shell.say("a sample of %d bytes is not a valid %s; if its publisher has another definition, %s"
                        .formatted(payload.length, type.name(), TypeOptions.CURE));
            }
            return isValid;
        };
    }

    Predicate<Backlog.Entry> inHex(String typeName) {
        return entry -> {
            byte[] payload = entry.payload();
            int shown = Math.min(payload.length, maxElements());
            Map<String, Object> sample = new LinkedHashMap<>();
            sample.put("type", typeName);
            sample.put("length", payload.length);
            sample.put(
                    "hex",
                    HexFormat.ofDelimiter(isJson ? "" : " ").formatHex(payload, 0, shown)
                            + (shown < payload.length ? " " + Abbreviation.of(payload.length - shown) : ""));
            print(sample);
            return true;
        };
    }

    private int maxElements() {
        return isJson || isFullLength ? Integer.MAX_VALUE : Abbreviation.MAX_ELEMENTS;
    }

    private void print(@Nullable Object tree) {
        shell.print(isJson ? Notation.JSON.format(tree) : Notation.YAML.format(tree) + "---");
    }
}

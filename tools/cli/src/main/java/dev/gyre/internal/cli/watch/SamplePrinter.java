package dev.gyre.internal.cli.watch;

import dev.gyre.EndpointData;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.SampleFormat;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.doctor.Differences;
import dev.gyre.internal.doctor.Outline;
import dev.gyre.internal.dynamic.FieldPath;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.PeerType;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Prints payloads as YAML documents or as lines of JSON, each by its own publisher's definition. One whose definition is
 * unknown is printed in hex, which has no parts.
 */
final class SamplePrinter {
    private final IdentityHashMap<KnownType, SampleDecoder<DynamicData>> decoders = new IdentityHashMap<>();
    private final Set<String> said = new HashSet<>();
    private final Shell shell;
    private final PeerTypes types;
    private final SampleFormat format;
    private final @Nullable String field;

    /** Null until there is a definition to check the field against. */
    private volatile @Nullable FieldPath path;

    SamplePrinter(Shell shell, PeerTypes types, boolean isJson, boolean isFullLength, @Nullable String field) {
        this.shell = shell;
        this.types = types;
        this.format = new SampleFormat(isJson, isFullLength);
        this.field = field;
        this.path = field == null ? FieldPath.WHOLE : null;
    }

    /** The field must be in the first definition that is seen. A later one that lacks it gives null. */
    FieldPath pathIn(KnownType type) {
        FieldPath known = path;
        if (known == null) {
            known = NodeArguments.checked(() -> FieldPath.parse(Objects.requireNonNull(field), type));
            path = known;
        }
        return known;
    }

    /** Any thread may ask a publisher for its definition ahead of its samples, and so find a mistake in the field. */
    void prepareFor(EndpointData publisher) {
        types.ask(publisher).ifPresent(type -> checkField(publisher, type));
    }

    /** Waits for the publisher's definition, and returns false for a sample that it cannot print. One thread calls it. */
    boolean print(Backlog.Entry sample, Wait wait) {
        EndpointData publisher = sample.publisher();
        wait.until(() -> types.need(publisher).isPresent());
        PeerType type = types.now(publisher);
        checkField(publisher, type);
        var payload = new UnsafeBuffer(sample.payload());
        type.markVendor(payload);
        Optional<KnownType> written =
                type.definition().flatMap(known -> known.writtenAs(TypeDescriptions.hashOf(publisher), payload));
        if (written.isPresent()) {
            return decode(publisher, written.get(), payload);
        }
        if (said.add(type.failure())) {
            shell.say(whyUnknown(publisher, type, "its samples are " + (field == null ? "shown in hex" : "left out")));
        }
        if (field == null) {
            print(format.inHex(Census.typeOf(publisher), sample.payload()));
        }
        return field == null;
    }

    private void checkField(EndpointData publisher, PeerType type) {
        if (path == null) {
            pathIn(type.definition()
                    .or(() -> types.local(publisher.typeName()))
                    .orElseThrow(
                            () -> CommandFailure.badInput(whyUnknown(publisher, type, "--field cannot be found"))));
        }
    }

    private String whyUnknown(EndpointData publisher, PeerType type, String result) {
        String name = Census.typeOf(publisher);
        String what = types.local(publisher.typeName()).isPresent()
                ? "a publisher has another definition of " + name
                : "the type " + name + " is unknown";
        return "%s, so %s: %s. The publisher has not told it: %s"
                .formatted(what, result, TypeOptions.CURE, type.failure());
    }

    private boolean decode(EndpointData publisher, KnownType type, UnsafeBuffer payload) {
        SampleDecoder<DynamicData> decoder = decoders.computeIfAbsent(type, _ -> {
            sayIfAnother(publisher, type);
            return type.type().newDecoder();
        });
        if (!decoder.bind(payload, 0, payload.capacity())) {
            if (said.add(type.name())) {
                shell.say("a sample of %d bytes is not a valid %s; if its publisher has another definition, %s"
                        .formatted(payload.capacity(), type.name(), TypeOptions.CURE));
            }
            return false;
        }
        print(pathIn(type).read(decoder.view(), format.maxElements()));
        decoder.unbind();
        return true;
    }

    private void sayIfAnother(EndpointData publisher, KnownType type) {
        types.local(publisher.typeName())
                .filter(local -> !local.equals(type) && !local.humble().equals(Optional.of(type)))
                .flatMap(local -> Differences.between(
                        "the publisher's",
                        Outline.of(type.dynamicType()),
                        "the known one",
                        Outline.of(local.dynamicType())))
                .ifPresent(fields ->
                        shell.say("a publisher has another definition of %s, by which its samples are shown: %s"
                                .formatted(type.name(), fields)));
    }

    private void print(@Nullable Object tree) {
        shell.print(format.text(tree));
    }
}

package dev.gyre.internal.cli.bag;

import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.SampleFormat;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.dynamic.FieldPath;
import dev.gyre.internal.dynamic.ForeignTypes;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.ros2.wire.UserData;
import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.recorder.BagChannel;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Decodes a bag's messages for printing: by the bag's own definition, else by a known one, else as hex. */
final class MessageTrees {
    /** @param failure why there is no type */
    private record Definition(Optional<KnownType> type, Optional<String> hash, String failure) {}

    private final IdentityHashMap<BagChannel, Definition> definitions = new IdentityHashMap<>();
    private final IdentityHashMap<KnownType, SampleDecoder<DynamicData>> decoders = new IdentityHashMap<>();
    private final Set<String> said = new HashSet<>();
    private final TypeOptions types;
    private final SampleFormat format;
    private final @Nullable String field;
    private final FieldPath path;

    /** The field must be in one of the channels. Another that lacks it gives null. */
    MessageTrees(List<BagChannel> channels, TypeOptions types, SampleFormat format, @Nullable String field) {
        this.types = types;
        this.format = format;
        this.field = field;
        path = field == null ? FieldPath.WHOLE : pathIn(channels, field);
    }

    /** Hands over the message's tree, or returns false if it has none. */
    boolean read(BagChannel channel, DirectBuffer payload, Consumer<@Nullable Object> target) {
        Definition definition = definitionOf(channel);
        Optional<KnownType> type = definition.type.flatMap(known -> known.writtenAs(definition.hash, payload));
        if (type.isEmpty()) {
            sayOnce("%s is %s: %s"
                    .formatted(channel.topic(), field == null ? "shown in hex" : "left out", definition.failure));
            if (field == null) {
                byte[] bytes = new byte[payload.capacity()];
                payload.getBytes(0, bytes);
                target.accept(format.inHex(channel.type(), bytes));
            }
            return field == null;
        }
        SampleDecoder<DynamicData> decoder =
                decoders.computeIfAbsent(type.get(), known -> known.type().newDecoder());
        if (!decoder.bind(payload, 0, payload.capacity())) {
            sayOnce("a message on %s is not a valid %s".formatted(channel.topic(), channel.type()));
            return false;
        }
        target.accept(path.read(decoder.view(), format.maxElements()));
        decoder.unbind();
        return true;
    }

    private FieldPath pathIn(List<BagChannel> channels, String text) {
        String failure = "--field cannot be found, since no selected topic's type is known: " + TypeOptions.CURE;
        for (BagChannel channel : channels) {
            Optional<KnownType> type = definitionOf(channel).type;
            try {
                if (type.isPresent()) {
                    return FieldPath.parse(text, type.get());
                }
            } catch (IllegalArgumentException e) {
                failure = String.valueOf(e.getMessage());
            }
        }
        throw CommandFailure.badInput(failure);
    }

    private Definition definitionOf(BagChannel channel) {
        return definitions.computeIfAbsent(channel, this::find);
    }

    private Definition find(BagChannel channel) {
        if (!channel.encoding().equals("cdr")) {
            String failure = "its messages are '%s', not CDR".formatted(channel.encoding());
            return new Definition(Optional.empty(), Optional.empty(), failure);
        }
        String failure = "the bag does not define " + channel.type();
        try {
            // Some recorders store an empty text for a definition that they did not find.
            if (!channel.definition().isEmpty()) {
                KnownType own =
                        ForeignTypes.ofSchema(channel.type(), channel.definitionEncoding(), channel.definition());
                return new Definition(Optional.of(own), Optional.empty(), "");
            }
        } catch (InvalidTypeException e) {
            failure = "the bag's definition of %s cannot be used (%s)".formatted(channel.type(), e.getMessage());
        }
        return new Definition(
                types.find(channel.type()),
                UserData.find(channel.qos().userData(), UserData.TYPE_HASH),
                failure + "; " + TypeOptions.CURE);
    }

    private void sayOnce(String message) {
        if (said.add(message)) {
            Messages.print(message);
        }
    }
}

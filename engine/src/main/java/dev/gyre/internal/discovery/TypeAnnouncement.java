package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.codec.MalformedException;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.pool.Variant;
import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.internal.xtypes.TypeDescriptor;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.TypeInformation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an endpoint announces of its type, beside the name.
 *
 * <p>Only Cyclone DDS is sent the standard parameter. Fast DDS 2 reads it in another encoding, and vendors that take a
 * type with no annotation for appendable would refuse what they match today. Gyre's peers read a private parameter,
 * which everyone else ignores.
 *
 * @param information a serialized TypeInformation, or nothing. It is parsed only if it differs from another.
 * @param flags Gyre's: those of the {@link TypeDescriptor}, and to whom the endpoint shows its type
 * @param descriptor the type itself, if the endpoint is this participant's
 */
record TypeAnnouncement(
        Sender sender,
        ByteBuffer information,
        boolean isBigEndian,
        int flags,
        @Nullable TypeDescriptor descriptor) {
    /** Whose endpoint it is. */
    enum Sender {
        GYRE,
        CYCLONE,
        CYCLONE_0_10,
        OTHER
    }

    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    static final TypeAnnouncement NONE = new TypeAnnouncement(Sender.GYRE, NOTHING, false, 0, null);

    /** Holds the flags, and then a TypeInformation as a sequence of octets. */
    private static final int GYRE_TYPE_INFORMATION = 0x8036;

    private static final int SHOWN_TO_CYCLONE = 1 << 16;
    private static final int SHOWN_TO_CYCLONE_0_10 = 1 << 17;

    static TypeAnnouncement of(@Nullable TypeDescriptor descriptor, boolean isWriter, Qos qos) {
        if (descriptor == null) {
            return NONE;
        }
        int flags = descriptor.flags();
        // Cyclone DDS would hold a reader to final, though it reads what `idlc -x appendable` makes of the same IDL.
        boolean readsMore = !isWriter
                && (flags & (TypeDescriptor.UNANNOTATED | TypeDescriptor.UNANNOTATED_ENUM)) != 0
                && !qos.typeConsistency().forceTypeValidation();
        if (!readsMore && !qos.ignoreTypeHash()) {
            flags |= descriptor.information(TypeDialect.STANDARD).length > 0 ? SHOWN_TO_CYCLONE : 0;
            flags |= descriptor.information(TypeDialect.CYCLONE_0_10).length > 0 ? SHOWN_TO_CYCLONE_0_10 : 0;
        }
        return new TypeAnnouncement(
                Sender.GYRE, ByteBuffer.wrap(descriptor.briefInformation()), false, flags, descriptor);
    }

    /** Type information that cannot be read costs the endpoint nothing but that. */
    static TypeAnnouncement read(ParameterList parameters, Guid endpoint, @Nullable Variant variant) {
        Sender sender = senderOf(endpoint, variant);
        try {
            Optional<ParameterValue> own =
                    sender == Sender.GYRE ? parameters.find(GYRE_TYPE_INFORMATION) : Optional.empty();
            if (own.isPresent()) {
                int flags = own.get().readInt();
                return new TypeAnnouncement(sender, ByteBuffer.wrap(own.get().readOctetSequence()), false, flags, null);
            }
            Optional<ParameterValue> standard = parameters.find(Pid.TYPE_INFORMATION);
            if (standard.isPresent()) {
                return new TypeAnnouncement(
                        sender == Sender.GYRE ? Sender.OTHER : sender,
                        ByteBuffer.wrap(standard.get().readRest()),
                        standard.get().order() == ByteOrder.BIG_ENDIAN,
                        0,
                        null);
            }
            return new TypeAnnouncement(sender, NOTHING, false, 0, null);
        } catch (MalformedException e) {
            return new TypeAnnouncement(sender, NOTHING, false, 0, null);
        }
    }

    private static Sender senderOf(Guid endpoint, @Nullable Variant variant) {
        if (variant == Variant.CYCLONE) {
            return Sender.CYCLONE;
        }
        if (variant == Variant.CYCLONE_0_10) {
            return Sender.CYCLONE_0_10;
        }
        return Guids.vendorIdOf(endpoint) == Rtps.VENDOR_GYRE ? Sender.GYRE : Sender.OTHER;
    }

    /** Writes what a peer that needs some variant, or none, is to see. */
    void write(ParameterListWriter out, @Nullable Variant variant) {
        if (descriptor != null && variant == Variant.CYCLONE && isShownTo(Sender.CYCLONE)) {
            out.parameter(Pid.TYPE_INFORMATION).putOctets(descriptor.information(TypeDialect.STANDARD));
        } else if (descriptor != null && variant == Variant.CYCLONE_0_10 && isShownTo(Sender.CYCLONE_0_10)) {
            out.parameter(Pid.TYPE_INFORMATION).putOctets(descriptor.information(TypeDialect.CYCLONE_0_10));
        } else if (sender == Sender.GYRE && isPresent()) {
            out.parameter(GYRE_TYPE_INFORMATION).putInt(flags).putOctetSequence(octets());
        }
    }

    boolean isPresent() {
        return information.hasRemaining();
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** Whether such a peer sees this type information, and goes by it. */
    boolean isShownTo(Sender peer) {
        return switch (sender) {
            case GYRE ->
                peer == Sender.GYRE
                        || (peer == Sender.CYCLONE && has(SHOWN_TO_CYCLONE))
                        || (peer == Sender.CYCLONE_0_10 && has(SHOWN_TO_CYCLONE_0_10));
            case CYCLONE, CYCLONE_0_10 -> peer != Sender.OTHER;
            case OTHER -> false;
        };
    }

    TypeDialect dialect() {
        return sender == Sender.CYCLONE_0_10 || has(TypeDescriptor.IN_OLD_DIALECT)
                ? TypeDialect.CYCLONE_0_10
                : TypeDialect.STANDARD;
    }

    /** The dialect of what is compared with a type in the {@code wanted} one. Only a local type has a choice. */
    TypeDialect nearest(TypeDialect wanted) {
        return descriptor == null ? dialect() : descriptor.nearest(wanted);
    }

    /** Those in the {@link #nearest} dialect, unless there are none that can be read. */
    Optional<TypeInformation> identifiers(TypeDialect wanted) {
        if (descriptor != null) {
            return Optional.of(descriptor.identifiers(wanted));
        }
        try {
            return isPresent() ? Optional.of(TypeInformation.read(octets(), isBigEndian)) : Optional.empty();
        } catch (InvalidTypeException e) {
            return Optional.empty();
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // It always wraps a whole array.
    private byte[] octets() {
        return information.array();
    }
}

package dev.gyre.internal.xtypes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** The requests and replies of the TypeLookup service, section 7.6.3.3, as whole payloads. */
public final class TypeLookup {
    // The operations and the members are identified by the hashes of their names.
    private static final int GET_TYPES = 0x018252d3;
    private static final int GET_TYPE_DEPENDENCIES = 0x05aafb31;
    private static final int TYPE_IDS = 0x0c536065;
    private static final int TYPES = 0x02804ad1;
    private static final int COMPLETE_TO_MINIMAL = 0x0b8e6577;
    private static final int DEPENDENT_TYPEIDS = 0x0ba4dfc9;
    private static final int CONTINUATION_POINT = 0x0508e3d2;

    private static final int OK = 0;
    private static final int CDR2_BE = 0x06;
    private static final int CDR2_LE = 0x07;
    private static final int D_CDR2_BE = 0x08;
    private static final int HEADER_LENGTH = 4;
    private static final int GUID_LENGTH = 16;
    private static final String INSTANCE_PREFIX = "dds.builtin.TOS.";

    /** The SampleIdentity of a request. The writer's GUID is in hexadecimal. */
    public record RequestId(String writer, long sequenceNumber) {}

    /**
     * A call of getTypes or of getTypeDependencies.
     *
     * @param server the GUID in its instance name, in hexadecimal, or whatever else the name holds
     */
    public record Request(RequestId id, String server, boolean wantsDependencies, List<TypeIdentifier> types) {
        public byte[] encode() {
            var out = begin(id).string(INSTANCE_PREFIX + server);
            union(
                    out,
                    operation(),
                    () -> out.delimited(() -> {
                        out.member(TYPE_IDS, () -> out.sequence(types, type -> type.write(out)));
                        if (wantsDependencies) {
                            out.member(CONTINUATION_POINT, () -> out.int32(0));
                        }
                    }));
            return finish(out);
        }

        /** The reply, which has these objects, or their identifiers and sizes. */
        public byte[] reply(List<TypeObject> objects) {
            var out = begin(id).int32(OK);
            Runnable result = () -> {
                if (wantsDependencies) {
                    out.member(
                            DEPENDENT_TYPEIDS,
                            () -> out.sequence(objects, object -> TypeInformation.writeWithSize(object, out)));
                    out.member(CONTINUATION_POINT, () -> out.int32(0));
                } else {
                    out.member(TYPES, () -> TypeObject.writeAll(objects, out));
                    out.member(COMPLETE_TO_MINIMAL, () -> out.delimited(() -> out.int32(0)));
                }
            };
            union(out, operation(), () -> union(out, OK, () -> out.delimited(result)));
            return finish(out);
        }

        private int operation() {
            return wantsDependencies ? GET_TYPE_DEPENDENCIES : GET_TYPES;
        }
    }

    private TypeLookup() {}

    public static Request readRequest(byte[] payload) {
        XcdrInput in = open(payload);
        RequestId id = requestId(in);
        String server = new String(in.string(), ISO_8859_1).replace(INSTANCE_PREFIX, "");
        XcdrInput call = in.delimited();
        int operation = call.int32();
        if (operation != GET_TYPES && operation != GET_TYPE_DEPENDENCIES) {
            throw new InvalidTypeException("0x%08x is not an operation of the service".formatted(operation));
        }
        List<TypeIdentifier> types =
                find(call.delimited(), TYPE_IDS).map(TypeLookup::identifiers).orElse(List.of());
        return new Request(id, server, operation == GET_TYPE_DEPENDENCIES, types);
    }

    /** The objects in a reply to getTypes. Their hashes say what they answer, and Cyclone DDS names no request. */
    public static List<TypeObject> readReply(byte[] payload) {
        XcdrInput in = open(payload);
        requestId(in);
        if (in.int32() != OK) {
            return List.of();
        }
        XcdrInput returned = in.delimited();
        if (returned.int32() != GET_TYPES) {
            return List.of();
        }
        XcdrInput result = returned.delimited();
        return result.int32() != OK
                ? List.of()
                : find(result.delimited(), TYPES).map(TypeObject::readAll).orElse(List.of());
    }

    private static List<TypeIdentifier> identifiers(XcdrInput outer) {
        XcdrInput in = outer.delimited();
        List<TypeIdentifier> identifiers = new ArrayList<>();
        for (int left = in.count(2 * TypeLimits.TYPES, "types"); left > 0; left--) {
            TypeIdentifier identifier = IdentifierParser.readIfHashed(in);
            if (identifier != null) {
                identifiers.add(identifier);
            }
        }
        return identifiers;
    }

    private static Optional<XcdrInput> find(XcdrInput mutable, int id) {
        while (mutable.hasMember()) {
            XcdrInput.Member member = mutable.member();
            if (member.id() == id) {
                return Optional.of(member.value());
            }
        }
        return Optional.empty();
    }

    /** The service's unions have no annotation, and so are appendable. */
    private static void union(XcdrOutput out, int discriminator, Runnable member) {
        out.delimited(() -> {
            out.int32(discriminator);
            member.run();
        });
    }

    private static XcdrInput open(byte[] payload) {
        TypeLimits.check(payload.length, 2L * TypeLimits.BYTES, "bytes");
        int format = payload.length < HEADER_LENGTH || payload[0] != 0 ? 0 : payload[1] & ~1;
        if (format != CDR2_BE && format != D_CDR2_BE) {
            throw new InvalidTypeException("it is not in XCDR2");
        }
        var in = new XcdrInput(Arrays.copyOfRange(payload, HEADER_LENGTH, payload.length), payload[1] == format);
        return format == D_CDR2_BE ? in.delimited() : in;
    }

    private static RequestId requestId(XcdrInput in) {
        String writer = HexFormat.of().formatHex(in.octets(GUID_LENGTH));
        return new RequestId(writer, (long) in.int32() << Integer.SIZE | in.uint32());
    }

    private static XcdrOutput begin(RequestId id) {
        return new XcdrOutput()
                .octets(new byte[] {0, CDR2_LE, 0, 0})
                .octets(HexFormat.of().parseHex(id.writer))
                .int32((int) (id.sequenceNumber >>> Integer.SIZE))
                .int32((int) id.sequenceNumber);
    }

    /** The encapsulation options count the padding. */
    private static byte[] finish(XcdrOutput out) {
        int length = out.length();
        byte[] payload = out.align().toBytes();
        payload[HEADER_LENGTH - 1] = (byte) (payload.length - length);
        return payload;
    }
}

package dev.gyre.internal.discovery;

import dev.gyre.TypeConsistency;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.discovery.TypeAnnouncement.Sender;
import dev.gyre.internal.xtypes.MatchRules;
import dev.gyre.internal.xtypes.TypeDescriptor;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.TypeInformation;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who compares the types of a writer and a reader, and by what rules. Both ends work this out alike. */
record TypePair(EndpointAnnouncement writer, EndpointAnnouncement reader) {
    enum Judge {
        /** The names decide. */
        NOBODY,

        /** The writer goes by the names, so the reader can only refuse what those would match. */
        READER,
        BOTH
    }

    Judge judge() {
        TypeAnnouncement offered = writer.type();
        TypeAnnouncement requested = reader.type();
        if (!offered.isPresent() || !requested.isPresent() || areTypesIgnored()) {
            return Judge.NOBODY;
        }
        // ROS goes by its own hashes, and lets Humble's definitions meet later ones. A learnt type has no such hash.
        boolean isLearnt = requested.has(TypeDescriptor.LEARNT);
        boolean hasGyre = offered.sender() == Sender.GYRE || requested.sender() == Sender.GYRE;
        if (hasGyre && (isRos(writer) || isRos(reader)) && !isLearnt && !isValidationForced()) {
            return Judge.NOBODY;
        }
        if (offered.isShownTo(requested.sender()) && requested.isShownTo(offered.sender())) {
            return Judge.BOTH;
        }
        boolean isJudgedByReader = requested.sender() == Sender.GYRE
                && (isLearnt || offered.sender() != Sender.OTHER)
                && writer.typeName().equals(reader.typeName());
        return isJudgedByReader ? Judge.READER : Judge.NOBODY;
    }

    /** Fast DDS sends a {@code long double} as its processor has it, and nothing on the wire says which that is. */
    boolean mayMisreadLongDouble() {
        return (writer.type().has(TypeDescriptor.LONG_DOUBLE)
                        ? isFastDds(reader)
                        : reader.type().has(TypeDescriptor.LONG_DOUBLE) && isFastDds(writer))
                && !areTypesIgnored();
    }

    /** Another vendor's reader that insists is left to refuse for itself, since it may mean something else by it. */
    boolean isValidationForced() {
        return reader.qos().typeConsistency().forceTypeValidation()
                && reader.type().sender() != Sender.OTHER;
    }

    /** The dialect that a local type is to be in. Two Gyre endpoints compare what they announce, so that they agree. */
    TypeDialect dialect() {
        return writer.type().sender() == Sender.CYCLONE_0_10 || reader.type().sender() == Sender.CYCLONE_0_10
                ? TypeDialect.CYCLONE_0_10
                : TypeDialect.STANDARD;
    }

    MatchRules rules() {
        TypeConsistency policy = reader.qos().typeConsistency();
        TypeAnnouncement offered = writer.type();
        TypeAnnouncement requested = reader.type();
        boolean areGyre = offered.sender() == Sender.GYRE && requested.sender() == Sender.GYRE;
        // Cyclone DDS comes to its own verdict, and a match that only Gyre believed in would hold a writer up.
        boolean mustAgree = !areGyre && judge() == Judge.BOTH;
        boolean isMixed = (!areGyre && !mustAgree) || offered.nearest(dialect()) != requested.nearest(dialect());

        Predicate<MatchRules.Option> holds = option -> switch (option) {
            case DISALLOW_COERCION -> !policy.allowCoercion();
            case IGNORE_SEQUENCE_BOUNDS -> policy.ignoreSequenceBounds();
            case IGNORE_STRING_BOUNDS -> policy.ignoreStringBounds();
            case IGNORE_MEMBER_NAMES -> policy.ignoreMemberNames();
            case PREVENT_WIDENING -> policy.preventTypeWidening();
            case XCDR1 -> writer.qos().representations().contains(DataRepresentation.XCDR1);
            case FINAL_READS_APPENDABLE -> !mustAgree && requested.has(TypeDescriptor.UNANNOTATED);

            case ENUMS_ARE_APPENDABLE -> !mustAgree && requested.has(TypeDescriptor.UNANNOTATED_ENUM);
            case AS_CYCLONE -> mustAgree;
            case COMPARE_DECLARATIONS -> mustAgree && !isMixed;
            case MIXED_DIALECTS -> isMixed;
        };
        return new MatchRules(
                Stream.of(MatchRules.Option.values()).filter(holds).collect(Collectors.toSet()),
                requested
                        .identifiers(TypeDialect.STANDARD)
                        .map(TypeInformation::annotatedFinal)
                        .orElse(Set.of()));
    }

    private boolean areTypesIgnored() {
        return writer.qos().ignoreTypeHash() || reader.qos().ignoreTypeHash();
    }

    private static boolean isFastDds(EndpointAnnouncement endpoint) {
        return Guids.vendorIdOf(endpoint.guid()) == Rtps.VENDOR_FAST_DDS;
    }

    private static boolean isRos(EndpointAnnouncement endpoint) {
        return endpoint.typeName().contains("::dds_::");
    }
}

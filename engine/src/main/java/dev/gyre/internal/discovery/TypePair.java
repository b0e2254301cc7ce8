package dev.gyre.internal.discovery;

import static dev.gyre.internal.xtypes.MatchRules.Option.COMPARE_DECLARATIONS;
import static dev.gyre.internal.xtypes.MatchRules.Option.DISALLOW_COERCION;
import static dev.gyre.internal.xtypes.MatchRules.Option.ENUMS_ARE_APPENDABLE;
import static dev.gyre.internal.xtypes.MatchRules.Option.FINAL_READS_APPENDABLE;
import static dev.gyre.internal.xtypes.MatchRules.Option.IGNORE_MEMBER_NAMES;
import static dev.gyre.internal.xtypes.MatchRules.Option.IGNORE_SEQUENCE_BOUNDS;
import static dev.gyre.internal.xtypes.MatchRules.Option.IGNORE_STRING_BOUNDS;
import static dev.gyre.internal.xtypes.MatchRules.Option.MIXED_DIALECTS;
import static dev.gyre.internal.xtypes.MatchRules.Option.PREVENT_WIDENING;
import static dev.gyre.internal.xtypes.MatchRules.Option.XCDR1;

import dev.gyre.TypeConsistency;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.discovery.TypeAnnouncement.Sender;
import dev.gyre.internal.xtypes.MatchRules;
import dev.gyre.internal.xtypes.TypeDescriptor;
import dev.gyre.internal.xtypes.TypeDialect;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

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
        if (!offered.isPresent()
                || !requested.isPresent()
                || writer.qos().ignoreTypeHash()
                || reader.qos().ignoreTypeHash()) {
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
        Set<MatchRules.Option> options = EnumSet.noneOf(MatchRules.Option.class);
        Map.of(
                        DISALLOW_COERCION,
                        !policy.allowCoercion(),
                        IGNORE_SEQUENCE_BOUNDS,
                        policy.ignoreSequenceBounds(),
                        IGNORE_STRING_BOUNDS,
                        policy.ignoreStringBounds(),
                        IGNORE_MEMBER_NAMES,
                        policy.ignoreMemberNames(),
                        PREVENT_WIDENING,
                        policy.preventTypeWidening(),
                        XCDR1,
                        writer.qos().representations().contains(DataRepresentation.XCDR1),
                        FINAL_READS_APPENDABLE,
                        !mustAgree && requested.has(TypeDescriptor.UNANNOTATED),
                        ENUMS_ARE_APPENDABLE,
                        !mustAgree && requested.has(TypeDescriptor.UNANNOTATED_ENUM),
                        COMPARE_DECLARATIONS,
                        mustAgree && !isMixed,
                        MIXED_DIALECTS,
                        isMixed)
                .forEach((option, isOn) -> {
                    if (isOn) {
                        options.add(option);
                    }
                });
        return new MatchRules(options);
    }

    private static boolean isRos(EndpointAnnouncement endpoint) {
        return endpoint.typeName().contains("::dds_::");
    }
}

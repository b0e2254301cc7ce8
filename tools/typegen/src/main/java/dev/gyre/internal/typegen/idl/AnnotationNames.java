package dev.gyre.internal.typegen.idl;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The annotations of the OMG and of DDS's vendors, by what they can do to the wire. */
final class AnnotationNames {
    private static final Set<String> WITHOUT_EFFECT = canonicalSet("""
            ami cpp_mapping default_nested external max min nested oneway range
            resolve_name service shared top_level topic transfer_mode unit use_vector verbatim
            OpenDDS::no_dynamic_data_adapter""");

    private static final Set<String> WITH_EFFECT = canonicalSet("""
            appendable autoid bit_bound bit_set data_representation default default_literal extensibility
            final hashid id key language_binding must_understand mutable non_serialized optional position
            ignore_literal_names try_construct value""");

    private AnnotationNames() {}

    /** The same for {@code bit_bound} and for the {@code BitBound} of XTypes 1.0, and for each vendor's name. */
    static String canonical(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("^@?\\s*(::)?|[_-]", "");
        return plain.equals("alloweddatarepresentation") || plain.equals("opendds::datarepresentation")
                ? "datarepresentation"
                : plain;
    }

    /** RTI's {@code @copy} and its kin put text in the code of other languages. */
    static boolean hasNoEffect(String canonical) {
        return WITHOUT_EFFECT.contains(canonical)
                || canonical.matches("copy(c|cppcli|cs|java|ada|python)?(declaration)?(begin)?");
    }

    static boolean hasEffect(String canonical) {
        return WITH_EFFECT.contains(canonical);
    }

    /** The note on one that is ignored. */
    static String ignored(String written) {
        return written + " is ignored, since it does not change the wire";
    }

    private static Set<String> canonicalSet(String names) {
        return Stream.of(names.split("\\s+")).map(AnnotationNames::canonical).collect(Collectors.toUnmodifiableSet());
    }
}

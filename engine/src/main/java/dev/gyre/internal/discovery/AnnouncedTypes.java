package dev.gyre.internal.discovery;

import dev.gyre.EndpointData;
import dev.gyre.internal.xtypes.TypeDescriptor;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.TypeInformation;
import java.util.Optional;

/** What can be told of an endpoint's type from its announcement alone, with no lookup. */
public final class AnnouncedTypes {
    private AnnouncedTypes() {}

    /** Empty if it announces no type information that can be read. */
    public static Optional<TypeInformation> identifiers(EndpointData endpoint) {
        return announcementOf(endpoint).identifiers(TypeDialect.STANDARD);
    }

    /** Whether its identifiers are those of this type. */
    public static boolean has(EndpointData endpoint, TypeDescriptor type) {
        TypeDialect dialect = announcementOf(endpoint).dialect();
        return identifiers(endpoint)
                .filter(type.identifiers(dialect)::isSameTypeAs)
                .isPresent();
    }

    public static boolean areSame(EndpointData one, EndpointData other) {
        return identifiers(one)
                .flatMap(first -> identifiers(other).filter(first::isSameTypeAs))
                .isPresent();
    }

    /** Whether its vendor gives a definition the identifiers that Gyre does, so that others mean another definition. */
    public static boolean isComparable(EndpointData endpoint) {
        return announcementOf(endpoint).sender() != TypeAnnouncement.Sender.OTHER;
    }

    /** Whether it is Gyre's and has a type to tell, so that a lookup is certain to be answered. */
    public static boolean isGyres(EndpointData endpoint) {
        TypeAnnouncement type = announcementOf(endpoint);
        return type.isPresent() && type.sender() == TypeAnnouncement.Sender.GYRE;
    }

    private static TypeAnnouncement announcementOf(EndpointData endpoint) {
        return endpoint instanceof EndpointAnnouncement announced ? announced.type() : TypeAnnouncement.NONE;
    }
}

package dev.gyre.internal.typegen.model;

import java.util.Optional;

/**
 * What a member's TypeObject says, beyond what its encoding depends on.
 *
 * @param min a {@code BigInteger} or a {@code Double}, as is {@code max}
 * @param hashId the argument of {@code @hashid}, which may be empty
 * @param hasOwnId whether an annotation on the member gives its id
 */
public record MemberDetail(
        Spelling spelling,
        boolean isExternal,
        Optional<String> unit,
        Optional<Number> min,
        Optional<Number> max,
        Optional<String> hashId,
        boolean hasOwnId) {
    public static final MemberDetail NONE = of(Spelling.plain());

    public static MemberDetail of(Spelling spelling) {
        return new MemberDetail(
                spelling, false, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), false);
    }
}

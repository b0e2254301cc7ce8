package dev.gyre.internal.typegen.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Optional;

/** How one type appears in generated code. Each method that returns code returns an expression. */
interface Mapping {
    /** The type of a plain class's field. */
    TypeName plain();

    /** The type that a view returns. */
    default TypeName view() {
        return plain();
    }

    /** The type that a builder's setter takes. */
    default TypeName argument() {
        return plain();
    }

    /** The builder of a value that has parts. */
    default Optional<Part> builder() {
        return Optional.empty();
    }

    CodeBlock schema();

    /** A new plain value, from the member's declared default if it has one. */
    CodeBlock initial(List<Object> defaults);

    /** What a view returns, from a {@code ValueReader}. */
    CodeBlock read(CodeBlock reader);

    /** The plain value of what a view returned, reusing one that may be null. */
    default CodeBlock copy(CodeBlock viewed, CodeBlock reusable) {
        return viewed;
    }

    /** Writes a plain value to a {@code ValueWriter}. */
    CodeBlock write(CodeBlock writer, CodeBlock value);

    /** A builder's type, and the call on a {@code ValueWriter} that returns it. */
    record Part(TypeName type, CodeBlock call) {}
}

package dev.gyre.internal.typegen.ros;

import dev.gyre.internal.typegen.model.Definition;
import dev.gyre.internal.typegen.model.SourceText;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.CharStream;

/**
 * The text that defines a message, a service or an action.
 *
 * @param file where it lies, unless a library or Gyre supplies it
 */
public record RosSource(CharStream text, boolean isIdl, Optional<Path> file) {
    static RosSource of(Path file) {
        return new RosSource(
                SourceText.read(file), file.toString().toLowerCase(Locale.ROOT).endsWith(".idl"), Optional.of(file));
    }

    static RosSource of(Definition definition) {
        CharStream text = SourceText.of(definition.text(), Library.fileOf(definition.name(), definition.isIdl()));
        return new RosSource(text, definition.isIdl(), Optional.empty());
    }
}

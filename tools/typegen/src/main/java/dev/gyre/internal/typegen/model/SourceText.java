package dev.gyre.internal.typegen.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** Turns a source file into characters for a lexer: lines that each end in a line feed, with no byte-order mark. */
public final class SourceText {
    private SourceText() {}

    public static CharStream read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return read(bytes, file.toString());
        } catch (IOException e) {
            throw new SourceException(file + ": cannot be read: " + e);
        }
    }

    public static CharStream read(InputStream stream, String name) throws IOException {
        byte[] bytes = stream.readNBytes(Limits.FILE_BYTES + 1);
        if (bytes.length > Limits.FILE_BYTES) {
            throw Location.startOf(name).error("the file is longer than " + Limits.FILE_BYTES + " bytes");
        }
        String text = new String(bytes, UTF_8).replaceFirst("^\uFEFF", "");
        if (text.indexOf('\0') >= 0) {
            throw Location.startOf(name).error("the file has NUL bytes, as UTF-16 does: save it as UTF-8");
        }
        return of(text, name);
    }

    public static CharStream of(String text, String name) {
        return CharStreams.fromString(text.replaceAll("\r\n?", "\n") + "\n", name);
    }

    /** The text without the line feed that was added at its end. */
    public static String original(CharStream characters) {
        String text = characters.toString();
        return text.substring(0, text.length() - 1);
    }

    /** A token as an error message names it. */
    public static String describe(Token token) {
        if (token.getType() == Token.EOF) {
            return "the end of the file";
        }
        String text = token.getText();
        int first = text.codePointAt(0);
        if (first == '\n') {
            return "the end of the line";
        }
        return first < ' ' || first > '~' ? "the character U+%04X".formatted(first) : quote(text);
    }

    public static String quote(String text) {
        return "'" + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + "'";
    }
}

package dev.gyre.internal.cli.common;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;

/** One JSON object a line. */
final class JsonResults extends Results {
    private final JsonGenerator json;
    private final char[] chars = new char[32];

    JsonResults(OutputStream out) {
        try {
            json = new JsonFactory().createGenerator(out).setRootValueSeparator(null);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public Results begin(Event event) {
        try {
            json.writeStartObject();
        } catch (IOException e) {
            throw failure(e);
        }
        return word("event", event == Event.SUMMARY ? "summary" : "progress");
    }

    @Override
    public Results word(String key, String value) {
        try {
            json.writeStringField(key, value);
            return this;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    Results addNumber(String key, StringBuilder digits) {
        digits.getChars(0, digits.length(), chars, 0);
        try {
            json.writeFieldName(key);
            json.writeNumber(chars, 0, digits.length());
            return this;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void print() {
        try {
            json.writeEndObject();
            json.writeRaw('\n');
            json.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }
}

package dev.gyre.internal.cli.common;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Progress as the rows of a table, and a summary as a list. */
final class TextResults extends Results {
    private static final int MIN_COLUMN_WIDTH = 9;
    private static final int SUMMARY_KEY_WIDTH = 28;

    private final OutputStream out;
    private final StringBuilder heading = new StringBuilder();
    private final StringBuilder body = new StringBuilder();
    private Event event = Event.PROGRESS;
    private boolean inTable;

    TextResults(OutputStream out) {
        this.out = new BufferedOutputStream(out);
    }

    @Override
    public Results begin(Event event) {
        this.event = event;
        heading.setLength(0);
        body.setLength(0);
        return this;
    }

    @Override
    public Results word(String key, String value) {
        return add(key, value);
    }

    @Override
    Results addNumber(String key, StringBuilder digits) {
        return add(key, digits);
    }

    @Override
    public void print() {
        boolean isRow = event == Event.PROGRESS;
        try {
            // A table's heading comes before its first row, and an empty line after its last.
            if (isRow != inTable) {
                write(heading.append('\n'));
            }
            inTable = isRow;
            write(isRow ? body.append('\n') : body);
            out.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Results add(String key, CharSequence value) {
        if (event == Event.PROGRESS) {
            int width = Math.max(key.length(), MIN_COLUMN_WIDTH) + 2;
            pad(heading, width - key.length()).append(key);
            pad(body, width - value.length()).append(value);
        } else {
            pad(body.append(key), SUMMARY_KEY_WIDTH - key.length())
                    .append(value)
                    .append('\n');
        }
        return this;
    }

    private static StringBuilder pad(StringBuilder text, int spaces) {
        return text.repeat(' ', Math.max(spaces, 1));
    }

    private void write(StringBuilder ascii) throws IOException {
        for (int i = 0; i < ascii.length(); i++) {
            out.write(ascii.charAt(i));
        }
    }
}

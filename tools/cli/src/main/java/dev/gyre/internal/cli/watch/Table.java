package dev.gyre.internal.cli.watch;

import dev.gyre.internal.cli.common.Terminal;
import java.util.List;
import java.util.function.Consumer;

/** Prints rows in columns. Their text may be a peer's. */
public final class Table {
    private Table() {}

    static void print(Shell shell, List<List<String>> rows) {
        print(shell::print, rows);
    }

    public static void print(Consumer<String> lines, List<List<String>> rows) {
        List<List<String>> safe = rows.stream()
                .map(row -> row.stream().map(Terminal::printable).toList())
                .toList();
        int[] widths = new int[safe.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : safe) {
            for (int i = 0; i < row.size(); i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        for (List<String> row : safe) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < row.size(); i++) {
                line.append(row.get(i)).repeat(' ', widths[i] - row.get(i).length() + 2);
            }
            lines.accept(line.toString().stripTrailing());
        }
    }
}

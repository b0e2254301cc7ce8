package dev.gyre.internal.cli.bag;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.Results;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.recorder.BagConverter;
import dev.gyre.recorder.BagException;
import dev.gyre.recorder.ConvertOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Copies bags into a new one. */
@Command(
        name = "convert",
        description = "Filter, merge, compress or split bags, or repair a recording that was killed.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre bag convert killed.mcap -o repaired.mcap",
            "  gyre bag convert run.mcap -o small.mcap --compression zstd --exclude '/camera/.*'",
            "  gyre bag convert front.mcap rear.mcap -o both --directory"
        })
final class BagConvertCommand implements Runnable {
    @Parameters(paramLabel = "INPUT", arity = "1..*", description = "A bag. Several are merged by time.")
    private List<Path> inputs = new ArrayList<>();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private SelectionOptions selection = new SelectionOptions();

    @Option(names = "--json", description = "Print one JSON object a line.")
    private boolean json;

    @Override
    public void run() {
        BagConverter converter = open();
        var reporter = new Reporter(json);
        Consumer<Results> figures = results -> results.count("bytes", converter.bytes());
        boolean hasMore = true;
        try (converter) {
            while (!Shutdown.isRequested() && (hasMore = converter.convert(Reporter.SLICE))) {
                if (reporter.isProgressDue()) {
                    String text = String.format(Locale.ROOT, "%.1f MiB", converter.bytes() / (double) (1 << 20));
                    reporter.progress(text, converter.tallies(), figures);
                }
            }
        } catch (BagException e) {
            reporter.summary(converter.tallies(), figures);
            throw CommandFailure.notDone(e.getMessage() + "; it has only the messages before that");
        }
        reporter.summary(converter.tallies(), figures);
        judge(converter, hasMore);
    }

    private BagConverter open() {
        ConvertOptions options = ConvertOptions.defaults()
                .selection(selection.selection(List.of()))
                .output(output.checked(false));
        try {
            return BagConverter.open(inputs, output.path(), options);
        } catch (BagException | IllegalArgumentException e) {
            throw CommandFailure.badInput(String.valueOf(e.getMessage()));
        }
    }

    private void judge(BagConverter converter, boolean hasMore) {
        converter.damage().forEach(damage -> Messages.print(String.valueOf(damage.getMessage())));
        if (hasMore) {
            throw CommandFailure.notDone("stopped early: %s has only the first messages".formatted(output.path()));
        }
        if (!converter.damage().isEmpty()) {
            throw CommandFailure.notDone("%s lacks what follows the damage".formatted(output.path()));
        }
        if (Reporter.messages(converter.tallies()) == 0) {
            throw CommandFailure.notDone("no message was selected, so %s is empty".formatted(output.path()));
        }
    }
}

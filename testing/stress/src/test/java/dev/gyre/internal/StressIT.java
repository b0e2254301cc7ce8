package dev.gyre.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Collection;
import org.junit.jupiter.api.Test;
import org.openjdk.jcstress.JCStress;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;
import org.openjdk.jcstress.infra.collectors.InProcessCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;

/** Runs jcstress, which throws on a forbidden outcome but by itself passes a test that could not run. */
class StressIT {
    private static final String AGRONA_OPTION = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED";

    @Test
    void everyTestRunsAndNoOutcomeIsForbidden() throws Exception {
        assumeTrue(Runtime.getRuntime().availableProcessors() >= 2, "Two actors need two CPUs");
        String arguments = "-jvmArgsPrepend " + AGRONA_OPTION + " " + System.getProperty("stress.args");
        var options = new Options(arguments.split(" +", -1));
        assertThat(options.parse()).as("jcstress takes %s", arguments).isTrue();
        var stress = new JCStress(options);

        stress.run();

        Collection<TestResult> results = read(options.getResultFile());
        assertThat(results).map(TestResult::getName).isNotEmpty().containsAll(stress.getTests());
        assertThat(results).allSatisfy(result -> {
            assertThat(result.status())
                    .as("%s: %s", result.getName(), result.getMessages())
                    .isEqualTo(Status.NORMAL);
            assertThat(result.getTotalCount())
                    .as("trials of %s", result.getName())
                    .isPositive();
        });
    }

    private static Collection<TestResult> read(String file) throws Exception {
        var results = new InProcessCollector();
        var reader = new DiskReadCollector(file, results);
        reader.dump();
        reader.close();
        return results.getTestResults();
    }
}

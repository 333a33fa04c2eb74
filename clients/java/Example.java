import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import tilewalk.v1.BoardRef;
import tilewalk.v1.CheckBoggleableRequest;
import tilewalk.v1.FindPathsRequest;
import tilewalk.v1.SolveRequest;
import tilewalk.v1.SolverServiceGrpc;
import tilewalk.v1.SolverServiceGrpc.SolverServiceBlockingStub;
import tilewalk.v1.Verdict;
import tilewalk.v1.WordOrder;

/** Calls a tilewalk server. */
public final class Example {
  private static final String LETTERS = "lnto epro stie nesi";

  private final ManagedChannel channel;

  private Example(ManagedChannel channel) {
    this.channel = channel;
  }

  /** A deadline starts when it is set, so each call takes a new stub. */
  private SolverServiceBlockingStub solver() {
    return SolverServiceGrpc.newBlockingStub(channel).withDeadlineAfter(10, TimeUnit.SECONDS);
  }

  private void solve() {
    var request = SolveRequest.newBuilder()
        .setLetters(LETTERS)
        .setOrder(WordOrder.WORD_ORDER_HIGHEST_SCORE)
        .setLimit(3)
        .build();
    solver().solve(request).forEachRemaining(response -> {
      for (var found : response.getWordsList()) {
        System.out.printf("%s: %d points%n", found.getWord(), found.getScore());
      }
      if (response.hasSummary()) {
        var summary = response.getSummary();
        System.out.printf("%d words, %d points%n", summary.getWordCount(), summary.getScore());
      }
    });
  }

  private void findPaths() {
    var request = FindPathsRequest.newBuilder().setLetters(LETTERS).setWord("tries").build();
    solver().findPaths(request).forEachRemaining(response -> {
      for (var path : response.getPathsList()) {
        var cells = path.getCellsList().stream().map(String::valueOf);
        System.out.println(request.getWord() + ": cells " + cells.collect(Collectors.joining(" ")));
      }
    });
  }

  private void checkBoggleable() {
    var request = CheckBoggleableRequest.newBuilder().addWords("quartz").addWords("fork").build();
    solver().checkBoggleable(request).forEachRemaining(response -> {
      for (var result : response.getResultsList()) {
        boolean isBoggleable = result.getVerdict() == Verdict.VERDICT_YES;
        var answer = isBoggleable ? "the dice can spell it" : result.getReason();
        System.out.println(result.getWord() + ": " + answer);
      }
    });
  }

  private void misnameBoard() {
    var board = BoardRef.newBuilder().setName("clasic");
    var request = SolveRequest.newBuilder().setBoard(board).setLetters(LETTERS).build();
    try {
      // A stream's error is thrown by reading it, not by the call.
      solver().solve(request).next();
    } catch (StatusRuntimeException error) {
      if (error.getStatus().getCode() != Status.Code.NOT_FOUND) {
        throw error;
      }
      System.out.println("not found: " + error.getStatus().getDescription());
    }
  }

  /** Takes the address of the server as its one optional argument. */
  public static void main(String[] args) throws IOException {
    var address = args.length > 0 ? args[0] : "127.0.0.1:50051";
    Map<String, Object> serviceConfig = new Gson().fromJson(
        Files.readString(Path.of("../service-config.json")),
        new TypeToken<Map<String, Object>>() {}.getType());
    var channel = ManagedChannelBuilder.forTarget(address)
        .usePlaintext()
        .defaultServiceConfig(serviceConfig)
        .enableRetry()
        .build();
    try {
      var example = new Example(channel);
      example.solve();
      example.findPaths();
      example.checkBoggleable();
      example.misnameBoard();
    } finally {
      channel.shutdownNow();
    }
  }
}

// Example calls a tilewalk server. Usage: go run . [ADDRESS]
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "tilewalk/gen/tilewalk/v1"
)

const letters = "lnto epro stie nesi"

// each hands every message of a stream to use. Only a nil result means that the answer is whole.
func each[T any](receive func() (T, error), use func(T)) error {
	for {
		message, err := receive()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		use(message)
	}
}

func solve(ctx context.Context, solver pb.SolverServiceClient) error {
	request := &pb.SolveRequest{Letters: letters, Order: pb.WordOrder_WORD_ORDER_HIGHEST_SCORE, Limit: 3}
	stream, err := solver.Solve(ctx, request)
	if err != nil {
		return err
	}
	return each(stream.Recv, func(response *pb.SolveResponse) {
		for _, found := range response.Words {
			fmt.Printf("%s: %d points\n", found.Word, found.Score)
		}
		if summary := response.Summary; summary != nil {
			fmt.Printf("%d words, %d points\n", summary.WordCount, summary.Score)
		}
	})
}

func findPaths(ctx context.Context, solver pb.SolverServiceClient) error {
	request := &pb.FindPathsRequest{Letters: letters, Word: "tries"}
	stream, err := solver.FindPaths(ctx, request)
	if err != nil {
		return err
	}
	return each(stream.Recv, func(response *pb.FindPathsResponse) {
		for _, path := range response.Paths {
			fmt.Printf("%s: cells %s\n", request.Word, strings.Trim(fmt.Sprint(path.Cells), "[]"))
		}
	})
}

func checkBoggleable(ctx context.Context, solver pb.SolverServiceClient) error {
	stream, err := solver.CheckBoggleable(ctx, &pb.CheckBoggleableRequest{Words: []string{"quartz", "fork"}})
	if err != nil {
		return err
	}
	return each(stream.Recv, func(response *pb.CheckBoggleableResponse) {
		for _, result := range response.Results {
			if result.Verdict == pb.Verdict_VERDICT_YES {
				fmt.Printf("%s: the dice can spell it\n", result.Word)
			} else {
				fmt.Printf("%s: %s\n", result.Word, result.Reason)
			}
		}
	})
}

func misnameABoard(ctx context.Context, solver pb.SolverServiceClient) error {
	board := &pb.BoardRef{Source: &pb.BoardRef_Name{Name: "clasic"}}
	stream, err := solver.Solve(ctx, &pb.SolveRequest{Board: board, Letters: letters})
	if err != nil {
		return err
	}
	// The server's error comes from reading the stream, not from the call.
	if _, err = stream.Recv(); status.Code(err) != codes.NotFound {
		return err
	}
	fmt.Println("not found:", status.Convert(err).Message())
	return nil
}

func run(address string) error {
	serviceConfig, err := os.ReadFile("../service-config.json")
	if err != nil {
		return err
	}
	// Dial and WithInsecure work in every grpc-go 1.x. From 1.63, prefer grpc.NewClient.
	connection, err := grpc.Dial(address, grpc.WithInsecure(), grpc.WithDefaultServiceConfig(string(serviceConfig)))
	if err != nil {
		return err
	}
	defer connection.Close()
	solver := pb.NewSolverServiceClient(connection)

	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	for _, call := range []func(context.Context, pb.SolverServiceClient) error{
		solve, findPaths, checkBoggleable, misnameABoard,
	} {
		if err := call(ctx, solver); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	address := "127.0.0.1:50051"
	if len(os.Args) > 1 {
		address = os.Args[1]
	}
	if err := run(address); err != nil {
		log.Fatal(err)
	}
}

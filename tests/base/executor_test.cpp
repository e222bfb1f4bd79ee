#include <terrazzo/base/executor.hpp>

#include <gmock/gmock.h>

#include <future>
#include <latch>
#include <stdexcept>
#include <thread>

namespace tz::test {
namespace {

std::vector<std::thread::id> record_threads(const Executor& executor, std::size_t count) {
    std::vector<std::thread::id> threads(count);
    executor.run_parallel(count,
                          [&] { return [&](std::size_t i) { threads[i] = std::this_thread::get_id(); }; });
    return threads;
}

TEST(Executor, RunsEveryIndexOnce) {
    for (const Executor& executor : {Executor(), Executor::make_inline(), Executor::make_thread_pool(3)})
        for (const std::size_t count : {0, 1, 1000}) {
            std::vector<int> call_counts(count);
            executor.run_parallel(count, [&] { return [&](std::size_t i) { ++call_counts[i]; }; });
            EXPECT_EQ(call_counts, std::vector(count, 1));
        }
}

TEST(Executor, TheInlineOneUsesOnlyTheCallingThread) {
    EXPECT_THAT(record_threads(Executor::make_inline(), 100), ::testing::Each(std::this_thread::get_id()));
}

TEST(Executor, ALoopEndsEvenIfTheSchedulerRunsItsJobsLater) {
    std::vector<Executor::Job> jobs;
    const Executor deferring([&](Executor::Job job) { jobs.push_back(std::move(job)); }, 4);
    EXPECT_THAT(record_threads(deferring, 100), ::testing::Each(std::this_thread::get_id()));
    EXPECT_EQ(jobs.size(), 3U);
    for (const Executor::Job& job : jobs)
        job();
}

TEST(Executor, AnExceptionOnAnotherThreadReachesTheCaller) {
    std::latch both_started(2);
    const auto throw_on_other_thread = [&, caller = std::this_thread::get_id()](std::size_t) {
        both_started.arrive_and_wait();
        if (std::this_thread::get_id() != caller)
            throw std::runtime_error("job failure");
    };
    EXPECT_THROW(Executor::make_thread_pool(2).run_parallel(2, [&] { return throw_on_other_thread; }),
                 std::runtime_error);
}

TEST(Executor, AJobMayReleaseTheLastCopyOfItsPool) {
    auto pool = std::make_shared<Executor>(Executor::make_thread_pool(1));
    const auto released = std::make_shared<std::promise<void>>();
    std::future<void> finished = released->get_future();
    std::promise<void> submitted;
    pool->submit([&pool, released, may_start = submitted.get_future().share()] {
        may_start.wait();
        pool.reset();
        released->set_value();
    });
    submitted.set_value();
    finished.wait();
    EXPECT_EQ(pool, nullptr);
}

} // namespace
} // namespace tz::test

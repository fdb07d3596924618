// Runs tasks on several threads, and returns their results in the order of the tasks.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <pthread.h>
#include <sched.h>
#include <thread>
#include <vector>

namespace cli {

#ifdef __linux__
/// Returns the CPUs that this process may run on.
inline cpu_set_t get_affinity_mask() {
    cpu_set_t cpus{};
    sched_getaffinity(0, sizeof cpus, &cpus);
    return cpus;
}

inline std::size_t get_cpu_count() {
    const cpu_set_t cpus = get_affinity_mask();
    return static_cast<std::size_t>(CPU_COUNT(&cpus));
}

/// Migrates `thread` off the caller's CPU, and then restores its affinity mask. Otherwise Linux may
/// leave the thread on the caller's CPU until the program exits.
inline void move_to_other_cpu(std::jthread& thread) {
    const cpu_set_t cpus = get_affinity_mask();
    cpu_set_t other_cpus = cpus;
    CPU_CLR(static_cast<std::size_t>(sched_getcpu()), &other_cpus);
    pthread_setaffinity_np(thread.native_handle(), sizeof other_cpus, &other_cpus);
    pthread_setaffinity_np(thread.native_handle(), sizeof cpus, &cpus);
}
#else
inline std::size_t get_cpu_count() { return std::thread::hardware_concurrency(); }
inline void move_to_other_cpu(std::jthread& /*thread*/) {}
#endif

/// One thread adds tasks and takes results. That thread also runs tasks in `take_result`, so worker
/// threads are optional.
template <class Result> class WorkQueue {
public:
    /// Starts workers until `get_thread_count()` is `thread_count` or thread creation fails.
    void start_workers(std::size_t thread_count) try {
        while (get_thread_count() < thread_count) {
            move_to_other_cpu(workers_.emplace_back([this](const std::stop_token& stop) {
                std::unique_lock lock(mutex_);
                while (task_added_.wait(lock, stop, [this] { return !tasks_.empty(); }) &&
                       !stop.stop_requested()) {
                    run_next_task(lock);
                }
            }));
        }
    } catch (const std::system_error&) {
        return; // thread creation failed, so the existing threads run all tasks
    }

    [[nodiscard]] std::size_t get_thread_count() const { return workers_.size() + 1; }
    /// Returns the number of tasks whose results have not been taken.
    [[nodiscard]] std::size_t get_pending_result_count() const { return results_.size(); }

    void add_task(auto function) {
        const std::scoped_lock lock(mutex_);
        results_.push_back(tasks_.emplace_back(std::move(function)).get_future());
        task_added_.notify_one();
    }

    /// Returns the result of the oldest task, or rethrows its exception. Runs tasks while it waits.
    Result take_result() {
        std::future<Result> result = std::move(results_.front());
        results_.pop_front();
        for (std::unique_lock lock(mutex_);
             !tasks_.empty() &&
             result.wait_for(std::chrono::seconds(0)) != std::future_status::ready;) {
            run_next_task(lock);
        }
        return result.get();
    }

private:
    void run_next_task(std::unique_lock<std::mutex>& lock) {
        std::packaged_task<Result()> task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
        lock.lock();
    }

    std::mutex mutex_;
    std::condition_variable_any task_added_;
    std::deque<std::packaged_task<Result()>> tasks_; ///< not started yet
    std::deque<std::future<Result>> results_;
    std::vector<std::jthread> workers_; ///< declared last: the threads use the other members
};

} // namespace cli

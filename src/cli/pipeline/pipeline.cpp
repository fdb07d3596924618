// The main thread reads records into jobs (`read_records`), and writes each job's formatted output
// in input order (`write_reports`). Any thread may parse, evaluate and format a job
// (`process_job`).
#include "pipeline/pipeline.hpp"

#include "pipeline/choices.hpp"
#include "pipeline/puzzle_file.hpp"
#include "pipeline/work_queue.hpp"

namespace cli {
namespace {

/// The initial `batch_record_limit_`. It is small so that threads can share a few hard puzzles.
constexpr std::size_t initial_batch_record_limit = 64;
/// The maximum record count of a batch with `has_precomputed_fault_masks`.
constexpr std::size_t max_precomputed_record_count = 32768;
constexpr std::size_t max_batch_bytes = std::size_t{256} << 10U;
constexpr std::size_t jobs_per_thread = 3;
/// The bytes per task in `check_ranges`; large enough to amortise the start of a thread.
constexpr std::uint64_t range_size = std::uint64_t{1} << 20U;

struct NullSink final : Sink {
    void write_text(std::string_view /*text*/) override {}
    [[nodiscard]] bool is_terminal() const override { return false; }
};

/// Thrown after the report that contains a fatal error has been written.
struct RunStopped {};

/// Returns the maximum record count of a batch, which bounds its output size and processing time.
std::size_t get_max_batch_record_count(const Options& options) {
    if (options.mode == Mode::steps || options.mode == Mode::hint) {
        return 64;
    }
    if (options.explain || options.minimal || options.needs_ratings()) {
        return 512;
    }
    return options.mode == Mode::check ? 1024 : 4096;
}

class Pipeline {
public:
    /// `puzzle_file` is empty until `process_files` opens it.
    Pipeline(const Options& options, Console& console, std::optional<PuzzleFile>& puzzle_file)
        : options_(options), console_(console), puzzle_file_(puzzle_file) {}

    void process_files(const Streams& streams) {
        try {
            if (options_.puzzle_file) {
                puzzle_file_.emplace(options_, streams, [this] { write_reports(0); });
            }
        } catch (const RecordError& error) {
            add_error(error, ErrorScope::run);
            return flush_output();
        }
        for (const std::string& path : options_.files) {
            process_file(streams, path);
        }
        flush_output();
    }

private:
    void process_file(const Streams& streams, const std::string& path) {
        file_name_ = get_display_name(path);
        std::optional<InputFile> file;
        try {
            file.emplace(streams.open_source(path), path, options_.input,
                         [this] { flush_output(); });
            if (file->format.format == Format::text && options_.input.grade) {
                load_free_form_text(file->input, /*allows_json=*/options_.input.format.has_value());
            }
            check_text_file_options(file->format);
            if (file->format.is_submission) {
                read_submission(file->input);
            } else {
                read_records(*file);
            }
            if (puzzle_file_ && &path == &options_.files.back()) {
                submit_job();
                if (const std::optional<RecordError> error =
                        puzzle_file_->find_unanswered_puzzle()) {
                    add_error(*error, ErrorScope::run);
                }
            }
        } catch (const RecordError& error) {
            add_error(error, file ? ErrorScope::rest_of_file : ErrorScope::whole_file);
        } catch (const AmbiguousFields& ambiguity) {
            report_choices(*file, ambiguity.position);
        } catch (const std::bad_alloc&) {
            file.reset(); // frees its buffers, so that `flush_output` has enough memory
            flush_output();
            throw;
        }
        job_->batch.is_last_in_file = true;
        submit_job();
    }

    /// Throws `RecordError` if `format` is text, and an option needs fields.
    void check_text_file_options(const DetectedFormat& format) const {
        const InputOptions& input = options_.input;
        if (format.format == Format::text &&
            !(input.id_fields.empty() && input.group_fields.empty())) {
            throw RecordError{concatenate(input.id_fields.empty() ? "--group-by" : "--id",
                                          " needs a table or JSON, and this file is text")};
        }
        if (format.format == Format::text && input.requires_own_puzzle()) {
            throw RecordError{std::string("--grade needs the puzzle of a text file: ") +
                              missing_puzzle_advice};
        }
    }

    /// Reports that the fields are ambiguous, and then lists each choice with its score.
    [[gnu::cold]] void report_choices(InputFile& file, Position position) {
        add_error({options_.input.grade ? "choose the field to grade" : "choose the field to check",
                   position},
                  ErrorScope::rest_of_file);
        std::exception_ptr stop;
        try {
            flush_output(); // before more input is read, so that a co-process sees the message
        } catch (const RunStopped&) {
            stop = std::current_exception();
        }
        console_.write_message(describe_choices(
            file, options_.input, std::bind_front(&Pipeline::score_choice, this, std::ref(file))));
        if (stop) {
            std::rethrow_exception(stop);
        }
    }

    /// Returns the totals of `file` under `input_options`, and leaves the file unread.
    Totals score_choice(InputFile& file, const InputOptions& input_options) {
        Options options = options_;
        options.input = input_options;
        options.quiet = options.keep_going = true;
        options.output_style = OutputStyle::none;
        NullSink sink;
        Console console(options, {nullptr, sink, sink});
        const auto read_answers = [&] {
            const InputBuffer::Checkpoint checkpoint(file.input);
            Pipeline pipeline(options, console, puzzle_file_);
            try {
                try {
                    pipeline.read_records(file);
                } catch (const RecordError& error) {
                    pipeline.add_error(error, ErrorScope::rest_of_file);
                }
                pipeline.flush_output();
            } catch (const RunStopped&) {
                return;
            }
        };
        puzzle_file_ ? puzzle_file_->run_and_rewind(read_answers) : read_answers();
        return console.get_totals();
    }

    void read_records(InputFile& file) {
        FileReader reader(file, options_);
        if (puzzle_file_) {
            puzzle_file_->start_answer_file();
        }
        job_->batch.table_header = reader.detected_format.schema.header_text;
        while (const RecordOrError* const record = reader.read_record()) {
            if (!*record) {
                add_error(record->error(), ErrorScope::record);
            } else if (puzzle_file_ && (*record)->has_puzzle) {
                throw RecordError{"the record has its own puzzle: choose the answer with "
                                  "--columns, or omit --puzzle",
                                  {(*record)->line}};
            } else {
                add_record(**record);
            }
            if (!options_.needs_grids()) {
                puzzle_file_ ? check_matching_answers(reader) : check_matching_records(reader);
            }
            while (reader.layout) {
                reader.read_matching_records(*job_, batch_record_limit_ - job_->batch.size);
                submit_job_if_full();
            }
        }
    }

    /// Makes `job_` a job with `has_precomputed_fault_masks`, which stores each record's verdict
    /// and no grids. Returns the number of records that it can still take.
    std::size_t prepare_precomputed_job() {
        const bool has_max_bytes = job_->get_byte_count() >= max_batch_bytes;
        if (has_max_bytes) {
            start_workers();
        }
        if (has_max_bytes || !job_->batch.has_precomputed_fault_masks ||
            job_->batch.size == max_precomputed_record_count) {
            submit_job();
            job_->batch.has_precomputed_fault_masks = true;
        }
        return max_precomputed_record_count - job_->batch.size;
    }

    /// Checks answers against the `--puzzle` file, until one does not match `reader.layout` or
    /// `peek_puzzles` returns no puzzle.
    void check_matching_answers(FileReader& reader) {
        while (reader.layout) {
            const std::size_t max_count = prepare_precomputed_job();
            const std::span<const sudoku::Grid> puzzles = puzzle_file_->peek_puzzles();
            if (puzzles.empty()) {
                return submit_job();
            }
            puzzle_file_->consume_puzzles(reader.read_matching_records(
                *job_, std::min(max_count, puzzles.size()), puzzles.data()));
        }
    }

    /// Checks records until one does not match `reader.layout`.
    void check_matching_records(FileReader& reader) {
        const std::uint64_t start_offset = reader.input.get_file_offset();
        // `check_ranges` discards all work after the first mismatch, so call it only after
        // `min_matched_size` bytes have matched the layout.
        std::uint64_t min_matched_size = InputBuffer::read_size;
        while (reader.layout) {
            const std::size_t max_count = prepare_precomputed_job();
            reader.read_matching_records(*job_, max_count);
            const std::uint64_t matched_size = reader.input.get_file_offset() - start_offset;
            if (reader.layout && matched_size >= min_matched_size &&
                options_.output_style != OutputStyle::source_text) {
                min_matched_size = 2 * matched_size;
                check_ranges(reader);
            }
        }
    }

    /// Checks the rest of a large regular file on all threads, up to the first record that does not
    /// match `reader.layout`.
    void check_ranges(FileReader& reader) {
        const InputBuffer& input = reader.input;
        const std::uint64_t file_size = input.get_source()->get_seekable_size();
        if (file_size < input.get_file_offset() + 4 * range_size || start_workers() == 1) {
            return;
        }
        flush_output();
        // A multiple of `reader.layout->size`, so that ranges of fixed-size records start at a
        // record.
        const std::uint64_t stride = range_size / reader.layout->size * reader.layout->size;
        std::uint64_t begin = input.get_file_offset();
        for (bool are_ranges_contiguous = true; queue_.get_pending_result_count() != 0 ||
                                                (are_ranges_contiguous && begin < file_size);) {
            for (; are_ranges_contiguous && begin < file_size &&
                   queue_.get_pending_result_count() < get_max_pending_job_count();
                 begin += stride) {
                queue_.add_task([this, job = acquire_job(), source = input.get_source(),
                                 layout = *reader.layout,
                                 range = FileRange{begin, begin + stride}] mutable {
                    job->range_result = check_range(*source, range, layout, options_.max_isa,
                                                    job->batch.fault_masks);
                    job->batch.size = job->range_result.totals.record_count;
                    job->batch.has_precomputed_fault_masks = true;
                    return process_job(std::move(job));
                });
            }
            const Job& job = *free_jobs_.emplace_back(queue_.take_result());
            are_ranges_contiguous =
                are_ranges_contiguous && job.range_result.begin == input.get_file_offset();
            if (are_ranges_contiguous) {
                reader.consume_matched_records(job.range_result.totals);
                console_.write_report(job.report);
            }
        }
    }

    /// Reads a *submission*: a free-form text file in which `--grade` searches for answers. Adds
    /// one record for each puzzle of `--puzzle`, or a single record if that option is absent.
    void read_submission(InputBuffer& input) {
        PuzzleSet* const puzzle_set = puzzle_file_ ? &puzzle_file_->load_all_puzzles() : nullptr;
        if (const auto error = puzzle_file_.and_then(&PuzzleFile::find_first_error)) {
            return add_error(*error, ErrorScope::run);
        }
        const std::span puzzles =
            puzzle_set != nullptr ? puzzle_set->puzzles : std::span<const sudoku::Grid>{};
        const std::string_view text = input.get_bytes();
        const std::vector<Answer> answers =
            puzzles.size() > 1 ? assign_attempts(text, *puzzle_set)
                               : std::vector{find_last_attempt(text, puzzles.data())};
        std::vector<std::size_t> line_offsets{0};
        for (LineSpan line; !(line = find_line(text, line.next)).is_eof();) {
            line_offsets.push_back(line.next);
        }
        for (std::size_t index = 0; index < answers.size(); ++index) {
            submit_job_if_full();
            if (job_->batch.size == 0 && puzzles.size() > 1) {
                job_->batch.first_puzzle_number = index + 1;
            }
            const auto next_line = std::ranges::upper_bound(line_offsets, answers[index].offset);
            std::string cells; // what `--select` prints
            append_grid(cells, answers[index].grid, GridStyle::line);
            job_->add_record({.line = static_cast<std::uint64_t>(next_line - line_offsets.begin()),
                              .text = cells,
                              .has_puzzle = !puzzles.empty(),
                              .puzzle = puzzles.empty() ? sudoku::Grid{} : puzzles[index],
                              .answer = answers[index]});
        }
    }

    void add_error(const RecordError& error, ErrorScope scope) {
        if (job_->batch.has_precomputed_fault_masks) {
            submit_job();
        }
        job_->add_error(error, scope);
        submit_job_if_full();
    }

    void add_record(const Record& record) {
        // Submit earlier records first, so that `bad_alloc` on a long record loses no verdict.
        if (job_->batch.has_precomputed_fault_masks || record.text.size() > max_batch_bytes) {
            submit_job();
        }
        job_->add_record(record);
        submit_job_if_full();
    }

    void submit_job_if_full() {
        if (job_->batch.size >= batch_record_limit_ || job_->get_byte_count() >= max_batch_bytes) {
            // If a job has no text to parse and its output needs only `Batch::fault_masks`,
            // processing it takes less time than waking a worker.
            const bool benefits_from_workers =
                options_.needs_grids() || job_->get_byte_count() != 0;
            if (options_.mode != Mode::check ||
                (benefits_from_workers &&
                 batch_record_limit_ == get_max_batch_record_count(options_))) {
                start_workers();
            }
            submit_job();
            batch_record_limit_ =
                std::min(2 * batch_record_limit_, get_max_batch_record_count(options_));
        }
    }

    /// Queues `job_` and replaces it with an empty job, unless it has nothing to report.
    void submit_job() {
        Batch& batch = job_->batch;
        batch.has_precomputed_fault_masks &= batch.size != 0;
        if (batch.size == 0 && !batch.is_last_in_file) {
            return;
        }
        batch.file_name = file_name_;
        if (puzzle_file_ && !batch.has_puzzles) {
            puzzle_file_->attach_puzzles(*job_);
        }
        const bool has_oversized_buffers = job_->get_byte_count() > 2 * max_batch_bytes;
        queue_.add_task([this, job = std::exchange(job_, acquire_job())] mutable {
            return process_job(std::move(job));
        });
        write_reports(has_oversized_buffers ? 0 : get_max_pending_job_count());
        if (has_oversized_buffers) {
            free_jobs_.clear(); // frees the job's large buffers
        }
    }

    /// Parses, evaluates and formats `job`. May be called on any thread.
    [[nodiscard]] std::unique_ptr<Job> process_job(std::unique_ptr<Job> job) const {
        job->parse_fields();
        job->truncate_at_fatal_error();
        evaluate_batch(options_, job->batch, job->results);
        format_batch(options_, console_.uses_color(), job->batch, job->results, job->report);
        return job;
    }

    /// Writes reports until at most `max_job_count` jobs remain in the queue.
    void write_reports(std::size_t max_job_count) {
        while (queue_.get_pending_result_count() > max_job_count) {
            const Job& job = *free_jobs_.emplace_back(queue_.take_result());
            console_.write_report(job.report);
            if (job.batch.stops_run) {
                throw RunStopped{};
            }
        }
    }

    void flush_output() {
        submit_job();
        write_reports(0);
    }

    /// Starts the workers on the first call. Returns the thread count, including the main thread.
    std::size_t start_workers() {
        if (!std::exchange(has_started_workers_, true)) {
            queue_.start_workers(std::min(options_.max_threads, get_cpu_count()));
        }
        return queue_.get_thread_count();
    }

    [[nodiscard]] std::size_t get_max_pending_job_count() const {
        return queue_.get_thread_count() == 1 ? 0 : jobs_per_thread * queue_.get_thread_count();
    }

    /// Returns an empty job, which is reused from `free_jobs_` if possible. Allocating new arrays
    /// for each batch would make `--print`, `--select` and `--json` up to a third slower.
    std::unique_ptr<Job> acquire_job() {
        if (free_jobs_.empty()) {
            free_jobs_.push_back(std::make_unique<Job>(options_));
        }
        std::unique_ptr<Job> job = std::move(free_jobs_.back());
        free_jobs_.pop_back();
        job->clear_records();
        job->batch.file_name = file_name_;
        return job;
    }

    const Options& options_;

    Console& console_;
    std::optional<PuzzleFile>& puzzle_file_;
    std::string_view file_name_;
    std::unique_ptr<Job> job_ = std::make_unique<Job>(options_); ///< receives the next records
    std::vector<std::unique_ptr<Job>> free_jobs_;
    std::size_t batch_record_limit_ = initial_batch_record_limit;
    bool has_started_workers_ = false;
    WorkQueue<std::unique_ptr<Job>> queue_; ///< declared last: its threads use the other members
};

} // namespace

void run_pipeline(const Options& options, const Streams& streams, Console& console) {
    try {
        std::optional<PuzzleFile> puzzle_file;
        Pipeline(options, console, puzzle_file).process_files(streams);
    } catch (const RunStopped&) {
        return;
    }
}

} // namespace cli

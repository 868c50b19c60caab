"""What has been played: Games, their hands, bots' logs and faults, statistics and exports."""
